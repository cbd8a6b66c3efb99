/* What route.c and course.c share, in taking the model through steps that are known already. */
#ifndef LOOPCHECK_EXPLAIN_REPLAY_H
#define LOOPCHECK_EXPLAIN_REPLAY_H

#include "../model/loop.h"
#include "../search/exploration.h"

static inline bool lc_replay_has_time(const lc_search *search) {
  return lc_processor_seconds() < search->program->deadline;
}

static inline bool lc_is_same_step(lc_step a, lc_step b) {
  return a.kind == b.kind && a.id == b.id;
}

/* A model with no states yet, for lc_loop_clear() to free. */
lc_model lc_replay_model(const lc_search *search, lc_bound bound);

/* Empties `states`, which waited for the step of `node`, into the model with that step's effects.
 * `next` is the only node that is wanted after it, or NULL if any is. */
void lc_replay_step(lc_model *model, GPtrArray *states, const lc_node *node, const lc_node *next);

/* Drops the states that wait for another step. Returns whether any is left. */
bool lc_replay_keep(GPtrArray *waiting, lc_step step);

#endif
