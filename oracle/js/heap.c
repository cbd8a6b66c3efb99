#include "heap.h"

#include <glib.h>
#include <string.h>

/* Sizes rise by 16 up to 512, and then by four steps to each doubling. */
enum { GRAIN = 16, SMALL_BITS = 9, SMALL_CLASSES = (1 << SMALL_BITS) / GRAIN, CLASSES = 192 };

/* A block follows its size, and while it is free it holds the next free one of that size. */
typedef size_t header;

struct lc_heap {
  size_t limit;
  size_t used;
  void *free_blocks[CLASSES];
};

/* Rounds a size up to its class, and returns that. */
static size_t classify(size_t *size) {
  if (*size <= 1 << SMALL_BITS) {
    *size = (*size + GRAIN - 1) / GRAIN * GRAIN;
    return *size / GRAIN - 1;
  }
  size_t bits = g_bit_storage(*size - 1);
  size_t step = (size_t)1 << (bits - 3);
  size_t steps = (*size + step - 1) / step;
  *size = steps * step;
  return SMALL_CLASSES + (bits - SMALL_BITS - 1) * 4 + steps - 5;
}

lc_heap *lc_heap_init(void *memory, size_t limit) {
  lc_heap *heap = memory;
  /* Every block then starts on a multiple of the grain. */
  *heap = (lc_heap){limit, sizeof *heap + GRAIN - sizeof(header), {0}};
  return heap;
}

void lc_heap_set_limit(lc_heap *heap, size_t limit) {
  heap->limit = limit;
}

void *lc_heap_allocate(lc_heap *heap, size_t size) {
  if (size > heap->limit)
    return NULL;
  size += sizeof(header);
  void **free_block = &heap->free_blocks[classify(&size)];
  if (*free_block) {
    void *block = *free_block;
    *free_block = *(void **)block;
    return memset(block, 0, size - sizeof(header));
  }
  if (size > heap->limit - heap->used)
    return NULL;
  header *start = (header *)(void *)((char *)heap + heap->used);
  heap->used += size;
  *start = size;
  return memset(start + 1, 0, size - sizeof(header));
}

void lc_heap_release(lc_heap *heap, void *block) {
  size_t size = ((header *)block)[-1];
  void **free_block = &heap->free_blocks[classify(&size)];
  *(void **)block = *free_block;
  *free_block = block;
}

size_t lc_heap_block_size(const void *block) {
  return ((const header *)block)[-1] - sizeof(header);
}

size_t lc_heap_used(const lc_heap *heap) {
  return heap->used;
}
