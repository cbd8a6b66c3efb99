/* The cold tier: where timers and lists are stored once there are many.
 *
 * The first few are *hot*: they are in the arrays LC_TIMERS and LC_LISTS, which every copy of a
 * state duplicates. The rest are in persistent treaps, which copies share. Everything here starts
 * at a mark (chain.h). lists.c decides what goes where. */
#ifndef LOOPCHECK_MODEL_COLD_H
#define LOOPCHECK_MODEL_COLD_H

#include "state.h"

/* A timer that does not exist is returned with id 0, and a list with delay 0. */

static inline bool lc_cold_has_timers(const lc_state *state) {
  return state->maps[LC_COLD_TIMERS].root != NULL;
}

/* The timers of one delay are in the order of their `place`, which must exceed that of every timer
 * added since the tier was last without one. */
void lc_cold_add_timer(lc_state *state, lc_timer timer, int32_t place);
lc_timer lc_cold_take_timer(lc_state *state, int32_t id);

/* The first timer with the least delay that is at least `delay`. */
lc_timer lc_cold_first_timer(const lc_state *state, int32_t delay);

/* Sets a timer's LC_TIMER_REFED. Returns the change in the number of timers that have it. */
int lc_cold_ref_timer(lc_state *state, int32_t id, bool refed);

static inline bool lc_cold_has_lists(const lc_state *state) {
  return state->maps[LC_COLD_LISTS].root != NULL;
}

bool lc_cold_has_list(const lc_state *state, int32_t delay);

/* The list has a rank, and no flag but LC_LIST_NEW. */
void lc_cold_add_list(lc_state *state, lc_list list);
lc_list lc_cold_take_list(lc_state *state, int32_t delay);

/* Of the lists that start before `mark`, the one with the least delay above `delay`. Its flags are
 * left out. */
lc_list lc_cold_next_list(const lc_state *state, int32_t delay, int32_t mark);

/* Takes LC_LIST_NEW from every list. */
void lc_cold_age_lists(lc_state *state);

#endif
