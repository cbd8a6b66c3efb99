/* One block of address space that holds a whole engine. To stop a program it is enough to forget
 * the block's contents, and to go back to an earlier moment it is enough to copy them back. */
#ifndef LOOPCHECK_JS_HEAP_H
#define LOOPCHECK_JS_HEAP_H

#include <stddef.h>

typedef struct lc_heap lc_heap;

/* Makes an empty heap in `limit` bytes of memory, which begin on a page. */
lc_heap *lc_heap_init(void *memory, size_t limit);
void lc_heap_set_limit(lc_heap *heap, size_t limit);

/* Returns a block of zeros, or NULL at the limit. */
void *lc_heap_allocate(lc_heap *heap, size_t size);
void lc_heap_release(lc_heap *heap, void *block);
size_t lc_heap_block_size(const void *block);

/* A heap is its first lc_heap_used() bytes, so long as they stay at its address. */
size_t lc_heap_used(const lc_heap *heap);

#endif
