/* Decides where each block of a booted heap goes. Loading an image copies its hot part and maps the
 * rest, where each page that a run touches costs a fault. So the blocks that most programs touch
 * should be hot, and those that many touch should share pages. So should those that are written,
 * if only in a count of references, since a checkpoint compares every page that has one.
 *
 * A start makes the same allocations every time, so their numbers identify blocks from one start to
 * the next. The linker sends the engine's allocations here. */
#ifndef LOOPCHECK_ENGINE_TOOLS_PLACEMENT_H
#define LOOPCHECK_ENGINE_TOOLS_PLACEMENT_H

#include "../host.h"

typedef enum {
  LC_SURVEY, /* Finds the blocks that outlast the start. All others stay out of the heap. */
  LC_SPREAD, /* Gives each of those pages of its own, to see which ones a program touches. */
  LC_PLACE,  /* Puts each where it belongs. */
} lc_pass;

typedef enum { LC_TEMPORARY, LC_COLD, LC_WARM, LC_HOT } lc_fate;

/* Allocations between these two calls belong to a start. */
void lc_placement_begin(lc_pass which);
void lc_placement_end(const lc_engine *engine);

/* After LC_SPREAD: calls `run` in a copy of this process, and warms the blocks that it touches. */
void lc_placement_train(lc_fate fate, void (*run)(void *data), void *data);

/* After LC_PLACE: an array of lc_cold_block, for block_index.h. */
GArray *lc_placement_cold_blocks(const lc_engine *engine);

/* What the first two passes have found, and a way to take that over from another process. */
GBytes *lc_placement_plan(void);
void lc_placement_adopt(GBytes *plan);

#endif
