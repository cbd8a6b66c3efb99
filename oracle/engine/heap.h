/* The allocator of an engine. All that the engine holds lies in one range of memory, so forgetting
 * that range stops a program, and putting its earlier bytes back returns to an earlier moment. */
#ifndef LOOPCHECK_ENGINE_HEAP_H
#define LOOPCHECK_ENGINE_HEAP_H

#include <stdbool.h>
#include <stddef.h>

/* Blocks begin on multiples of this. */
enum { LC_HEAP_GRAIN = 16 };

typedef struct lc_heap lc_heap;

/* Makes an empty heap in `limit` bytes of memory, which begin on a page. */
lc_heap *lc_heap_init(void *memory, size_t limit);
void lc_heap_set_limit(lc_heap *heap, size_t limit);

/* Returns a block of zeros, or NULL at the limit. */
void *lc_heap_allocate(lc_heap *heap, size_t size);
void lc_heap_release(lc_heap *heap, void *block);

/* Leaves an empty heap unused up to the offset `end`, but for its last `size` bytes, which the
 * caller must fill with blocks of its own. Returns those. They are never handed out again. */
char *lc_heap_set_aside(lc_heap *heap, size_t size, size_t end);

/* A block follows a word that holds its size, that word included, and this bit while it is free. */
enum { LC_BLOCK_IS_RELEASED = 1 };

static inline size_t lc_heap_block_size(const void *block) {
  return (((const size_t *)block)[-1] & ~(size_t)LC_BLOCK_IS_RELEASED) - sizeof(size_t);
}

static inline bool lc_heap_is_released(const void *block) {
  return ((const size_t *)block)[-1] & LC_BLOCK_IS_RELEASED;
}

/* A heap is its first lc_heap_used() bytes, so long as they stay at its address. */
size_t lc_heap_used(const lc_heap *heap);

/* From now on no block that exists is handed out again, so its address identifies it for good. */
void lc_heap_seal(lc_heap *heap);

/* Blocks lie end to end, released ones too, and none is ever split. These give
 * the offset of the first, and of the one after another. None is past lc_heap_used(). */
size_t lc_heap_first_block(void);

static inline size_t lc_heap_next_block(const lc_heap *heap, size_t offset) {
  return offset + lc_heap_block_size((const char *)heap + offset) + sizeof(size_t);
}

#endif
