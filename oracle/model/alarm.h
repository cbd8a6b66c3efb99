/* The one libuv timer that stands for all of Node's. It rings at the earliest expiry of any list,
 * those deleted since the last pass included, and no sooner than 1 ms after that pass ended. It is
 * worked out when needed: a variable for it would split a state at every new list. */
#ifndef LOOPCHECK_MODEL_ALARM_H
#define LOOPCHECK_MODEL_ALARM_H

#include "cold.h"
#include "flow.h"

static inline bool lc_alarm_is_set(const lc_state *state) {
  return lc_length(state, LC_LISTS) > 0 || lc_cold_has_lists(state);
}

/* Sets the alarm at the end of a pass, which forgets the lists that were deleted. */
void lc_alarm_set(lc_state *state);

/* Forgets the 1 ms minimum once it can no longer matter. */
void lc_alarm_tidy(lc_model *model, lc_state *state);

/* Each of these goes on at `point` with copies of the state, for every way in which... */

/* ...the alarm is still silent at the reading `var`. */
void lc_alarm_suppose_silent(lc_model *model, lc_state *state, int var, int point);

/* ...it has rung by the reading `var`, for a list with all of `flags`. */
void lc_alarm_suppose_rung(lc_model *model, lc_state *state, int var, int32_t flags, int point);

/* ...the process sleeps, and wakes no later than the alarm. */
void lc_alarm_suppose_sleep(lc_model *model, lc_state *state, int point);

/* Requires that the 1 ms minimum has passed by the reading `var`; see lc_clock_require(). */
lc_state *lc_alarm_require_minimum(lc_state *state, int var);

#endif
