#include "heap.h"

#include <glib.h>
#include <string.h>

/* Sizes rise by 16 up to 512, and then by four steps to each doubling. */
enum {
  GRAIN = LC_HEAP_GRAIN,
  SMALL_BITS = 9,
  SMALL_CLASSES = (1 << SMALL_BITS) / GRAIN,
  CLASSES = 192
};

/* It precedes each block. A free block holds the next free one of its size. */
typedef size_t header;

struct lc_heap {
  size_t limit;
  size_t used;
  size_t sealed; /* Blocks below this offset are not reused. */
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
  *heap = (lc_heap){limit, .used = lc_heap_first_block() - sizeof(header)};
  return heap;
}

void lc_heap_set_limit(lc_heap *heap, size_t limit) {
  heap->limit = limit;
}

static void *reuse(void **free_block, size_t size) {
  void *block = *free_block;
  *free_block = *(void **)block;
  ((header *)block)[-1] = size;
  return memset(block, 0, size - sizeof(header));
}

void *lc_heap_allocate(lc_heap *heap, size_t size) {
  if (size > heap->limit)
    return NULL;
  size += sizeof(header);
  void **free_block = &heap->free_blocks[classify(&size)];
  if (*free_block)
    return reuse(free_block, size);
  if (size > heap->limit - heap->used)
    return NULL;
  header *start = (header *)(void *)((char *)heap + heap->used);
  heap->used += size;
  *start = size;
  return memset(start + 1, 0, size - sizeof(header));
}

/* The unused room is one released block, so that blocks still lie end to end. */
char *lc_heap_set_aside(lc_heap *heap, size_t size, size_t end) {
  char *start = (char *)heap + heap->used;
  size_t unused = end + sizeof(header) - heap->used - size;
  *(header *)(void *)start = unused | LC_BLOCK_IS_RELEASED;
  heap->sealed = heap->used = end + sizeof(header);
  return start + unused;
}

void lc_heap_release(lc_heap *heap, void *block) {
  size_t size = ((header *)block)[-1];
  ((header *)block)[-1] |= LC_BLOCK_IS_RELEASED;
  if ((char *)block < (char *)heap + heap->sealed)
    return;
  void **free_block = &heap->free_blocks[classify(&size)];
  *(void **)block = *free_block;
  *free_block = block;
}

size_t lc_heap_used(const lc_heap *heap) {
  return heap->used;
}

void lc_heap_seal(lc_heap *heap) {
  heap->sealed = heap->used;
  memset(heap->free_blocks, 0, sizeof heap->free_blocks);
}

size_t lc_heap_first_block(void) {
  return (sizeof(lc_heap) + sizeof(header) + GRAIN - 1) / GRAIN * GRAIN;
}
