/* A set of states, as a GPtrArray that owns its members. */
#ifndef LOOPCHECK_MODEL_STATES_H
#define LOOPCHECK_MODEL_STATES_H

#include "state.h"

GPtrArray *lc_states_new(void);

/* How a set is kept small, since it can grow exponentially with the number of timers. A search
 * that gains runs can only show an output to be forbidden, and one that loses runs only allowed. */
typedef struct {
  guint width; /* If not 0, a beam search: it keeps so many states, those with the most room. */
  bool lost;   /* Set once a state has been dropped */
  bool gains;  /* States that are alike always merge, into the convex hull of their zones. */

  /* With `gains` and no bound on lag: a merged zone keeps only the order of its readings, so there
   * are finitely many zones. Silent requeues are left out too; see front.h. */
  bool keeps_order_only;

  /* With a width and ample lag: few of the places at which a pass may interrupt a list of timers
   * are tried (timers.c). Zones merge only if one includes the other, since a union over those
   * places can need an anchor for each. */
  bool is_hasty;
} lc_merging;

/* Tidies a state and takes it into the set. It replaces each member that is alike and whose zone
 * forms one zone together with its own. */
void lc_states_merge(GPtrArray *states, lc_state *state, lc_merging *merging);

static inline size_t lc_states_bytes(const GPtrArray *states) {
  size_t bytes = 0;
  for (guint i = 0; i < states->len; i++)
    bytes += lc_state_bytes(states->pdata[i]);
  return bytes;
}

/* Removes the last member, and gives it to the caller. */
static inline lc_state *lc_states_take(GPtrArray *states) {
  return g_ptr_array_steal_index_fast(states, states->len - 1);
}

#endif
