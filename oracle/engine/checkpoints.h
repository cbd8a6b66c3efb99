/* A stack of earlier moments of one heap, kept as an undo log. A checkpoint stores only the cache
 * lines that changed since the one below it, and finding them reads only the pages that were
 * written (write_barrier.h). The bottom checkpoint, number 0, is called the base. */
#ifndef LOOPCHECK_ENGINE_CHECKPOINTS_H
#define LOOPCHECK_ENGINE_CHECKPOINTS_H

#include "heap.h"

#include <stdint.h>

typedef struct lc_checkpoints lc_checkpoints;

/* Seals the heap, and takes it as the base. Returns NULL if the system refuses the memory. */
lc_checkpoints *lc_checkpoints_new(lc_heap *heap, size_t limit);

/* Leaves the heap as it is now. */
void lc_checkpoints_free(lc_checkpoints *self);

/* Must precede all that writes to the heap, such as a step. */
void lc_checkpoints_expect_writes(lc_checkpoints *self);

/* Whether so many pages were written that the checkpoints are lost. They can then only be freed. */
bool lc_checkpoints_are_lost(const lc_checkpoints *self);

/* Pushes a checkpoint. To bound the log it may forget the lowest ones above the base, and returns
 * how many; the rest are numbered afresh. */
size_t lc_checkpoints_push(lc_checkpoints *self);

/* Returns the heap to a checkpoint, and pops those above it. */
void lc_checkpoints_rewind(lc_checkpoints *self, size_t number);

/* For a heap that is at its top checkpoint: calls `visit` for each word of the base that differs
 * now, in order of address. That returns an offset, and hears of no more words below it. */
typedef size_t lc_change_visitor(void *data, size_t offset, uint64_t before);
void lc_checkpoints_each_change(lc_checkpoints *self, lc_change_visitor *visit, void *data);

#endif
