/* Readings of the clock that have no variable in the zone.
 *
 * A zone over n variables costs n squared, so thousands of waiting timers cannot have one each. But
 * their starts form a chain, each no earlier than the one before, and of most that is all that is
 * known. So a reading in the chain is named by a sequence number, its *mark*, and only some marks,
 * the *anchors*, have variables. The first and the last always do. The others may be any times that
 * rise from the anchor before them to the anchor after.
 *
 * Nothing is lost by this. A mark becomes an anchor before it is compared with anything, and stops
 * being one only when its bounds follow from those of the anchors beside it. */
#ifndef LOOPCHECK_MODEL_CHAIN_H
#define LOOPCHECK_MODEL_CHAIN_H

#include "state.h"

/* A start plus a constant. */
typedef struct {
  lc_reading start;
  int32_t plus;
} lc_due;

static inline bool lc_is_mark(lc_reading start) {
  return start < 0;
}

static inline int32_t lc_mark_of(lc_reading start) {
  return -start;
}

static inline lc_reading lc_reading_at(int32_t mark) {
  return -mark;
}

/* Adds a mark, with one holder, for the reading `var`. That must be no earlier than the readings
 * with lower marks, and no later than those with higher ones. */
lc_reading lc_chain_add(lc_state *state, int32_t mark, int var);

/* A mark stays in the chain while a timer or a list holds it. Both do nothing to a variable. */
void lc_chain_hold(lc_state *state, lc_reading start);
void lc_chain_release(lc_state *state, lc_reading start);

/* The earliest mark. The chain must not be empty. */
lc_reading lc_chain_first(const lc_state *state);

/* The same time in terms of a variable, which lasts until the state is tidied. */
lc_time lc_chain_time(lc_state *state, lc_due due);

/* A lower bound on a time, in terms of a variable that exists already. */
lc_time lc_chain_floor(const lc_state *state, lc_due due);

/* Whether `early` is certainly at most `late`. It makes no anchor. */
bool lc_chain_implies(const lc_state *state, lc_due early, lc_due late);

/* For lc_clock_tidy(). `kept` holds the `count` variables that are in use outside the chain. Drops
 * the anchors that are not needed, appends the variables of the rest, renumbers each as its index
 * in `kept`, and returns the new count. */
int lc_chain_tidy(lc_state *state, int *kept, int count);

/* Drops every other anchor, and the bounds that only those had. The state gains runs by it. */
void lc_chain_thin_out(lc_state *state);

/* The zones of two states, over the same variables: those for the anchors of either. */
typedef struct {
  lc_zone zones[2];
  GArray *anchors;
} lc_alignment;

/* For two tidied states that are alike. Returns false, and does nothing, if their anchors are
 * already the same. */
bool lc_chain_align(const lc_state *a, const lc_state *b, lc_alignment *alignment);
void lc_alignment_clear(lc_alignment *alignment);

#endif
