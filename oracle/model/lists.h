/* Node's timer lists: one for each delay, first in, first out. */
#ifndef LOOPCHECK_MODEL_LISTS_H
#define LOOPCHECK_MODEL_LISTS_H

#include "flow.h"

static inline lc_list *lc_list_at(const lc_state *state, int index) {
  return LC_AT(state, LC_LISTS, lc_list, index);
}

static inline lc_timer *lc_timer_at(const lc_state *state, int index) {
  return LC_AT(state, LC_TIMERS, lc_timer, index);
}

static inline lc_time lc_list_expiry(const lc_list *list) {
  return (lc_time){list->start, list->delay};
}

/* The index of the first timer with this delay, or -1. */
int lc_lists_head(const lc_state *state, int32_t delay);

/* Reads the clock as the loop does, and returns the variable. */
int lc_lists_read_clock(lc_state *state);

/* Appends a timer. If it needs a new list, that expires one delay after `list_start`. */
void lc_lists_insert(lc_state *state, lc_timer timer, int list_start);

/* Appends a timer that starts now. `after_two_alike` says that the last two things to touch a
 * timer or the clock were calls like this one, with the same delay. */
void lc_lists_set(lc_state *state, const lc_effect *effect, bool after_two_alike);

/* Takes a timer out of its list, and returns it; its id is 0 if it was in none. */
lc_timer lc_lists_unlink(lc_state *state, int32_t id);

void lc_lists_clear(lc_model *model, lc_state *state, const lc_effect *effect);
void lc_lists_ref(lc_state *state, int32_t id, bool refed);

#endif
