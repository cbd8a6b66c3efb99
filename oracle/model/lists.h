/* Node's timer lists: one for each delay, first in, first out. They are stored in two tiers, which
 * cold.h describes. LC_TIMERS is empty only if no timer waits in either. */
#ifndef LOOPCHECK_MODEL_LISTS_H
#define LOOPCHECK_MODEL_LISTS_H

#include "flow.h"

static inline lc_list *lc_list_at(const lc_state *state, int index) {
  return LC_AT(state, LC_LISTS, lc_list, index);
}

/* Whether the search over-approximates silent requeues, as front.h describes. Lists then have no
 * ids, and either of two may win a tie. */
static inline bool lc_lists_are_vague(const lc_model *model) {
  return model->merging.keeps_order_only && !lc_has(model->profile, LC_alarm_per_list);
}

/* Reads the clock as the loop does, and returns the variable. */
int lc_lists_read_clock(lc_state *state);

/* Timers */

/* The first timer with this delay. Its id is 0 if there is none. */
lc_timer lc_lists_head(const lc_state *state, int32_t delay);

/* Appends a timer that starts now. It is the first of `coming` that the step has yet to set. */
void lc_lists_set(const lc_model *model, lc_state *state, const lc_effect *effect, size_t coming);

/* Appends an interval that has just run. If it needs a new list, that expires one delay after the
 * variable `list_start`, or with the timer if that is LC_NO_VAR. */
void lc_lists_repeat(const lc_model *model, lc_state *state, lc_timer timer, int list_start);

/* Takes a timer out of its list, and returns it without its start. Its id is 0 if it was in none.
 */
lc_timer lc_lists_unlink(lc_state *state, int32_t id);

void lc_lists_clear(lc_model *model, lc_state *state, const lc_effect *effect);
void lc_lists_ref(lc_state *state, int32_t id, bool refed);

/* The running list */

/* Its index in LC_LISTS, or -1. */
int lc_lists_running(const lc_state *state);

/* Its delay, or 0. */
static inline int32_t lc_lists_running_delay(const lc_state *state) {
  int index = lc_lists_running(state);
  return index < 0 ? 0 : lc_list_at(state, index)->delay;
}

/* Makes the list of this delay the running one. */
void lc_lists_begin(const lc_model *model, lc_state *state, int32_t delay);

/* Forgets its start, which no longer matters once a timer has been chosen from it. */
void lc_lists_forget_start(const lc_model *model, lc_state *state);

/* Ends its run, and gives it a new start and the newest id. */
void lc_lists_requeue(const lc_model *model, lc_state *state, lc_reading start);

/* Removes the list at an index in LC_LISTS. */
void lc_lists_remove(lc_state *state, int index);

/* After a step: moves spare lists to the cold tier, and restarts the numbering of marks and ranks
 * if none is in use, so that a state that has had many timers is like one that has not. */
void lc_lists_settle(const lc_model *model, lc_state *state);

#endif
