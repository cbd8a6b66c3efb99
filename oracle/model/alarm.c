#include "alarm.h"

#include "clock.h"
#include "lists.h"

static lc_time minimum(const lc_state *state) {
  return (lc_time){state->at.alarm_set, 1};
}

static lc_time *all_expiries(const lc_state *state) {
  lc_time *expiries = g_new(lc_time, (size_t)lc_length(state, LC_LISTS));
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    expiries[i] = lc_list_expiry(lc_list_at(state, i));
  return expiries;
}

/* (timer-alarm) */
void lc_alarm_set(lc_state *state) {
  bool any_left = lc_length(state, LC_TIMERS) > 0;
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    any_left |= !(lc_list_at(state, i)->flags & LC_LIST_DELETED);

  /* With no list left Node leaves the alarm alone, and a list made in the pass may have set it. */
  for (int i = lc_length(state, LC_LISTS) - 1; i >= 0; i--) {
    lc_list *list = lc_list_at(state, i);
    bool is_new = list->flags & LC_LIST_NEW;
    list->flags &= ~LC_LIST_NEW;
    if (list->flags & LC_LIST_DELETED && (any_left || !is_new))
      lc_remove(state, LC_LISTS, i, 1);
  }
  state->at.alarm_set = any_left ? state->at.cached : LC_NO_VAR;
}

void lc_alarm_tidy(lc_state *state) {
  if (state->at.alarm_set == LC_NO_VAR)
    return;
  bool matters = false;
  for (int i = 0; i < lc_length(state, LC_LISTS) && !matters; i++)
    matters = !lc_zone_implies(&state->zone, minimum(state), lc_list_expiry(lc_list_at(state, i)));
  if (!matters || lc_clock_has_passed(state, minimum(state)))
    state->at.alarm_set = LC_NO_VAR;
}

void lc_alarm_suppose_silent(lc_model *model, const lc_state *state, int var, int point) {
  g_autofree lc_time *expiries = all_expiries(state);
  lc_time just_after = {var, 1};
  size_t count = (size_t)lc_length(state, LC_LISTS);
  lc_go(model, lc_clock_suppose(state, just_after, expiries, count), point);
  if (state->at.alarm_set != LC_NO_VAR) {
    lc_time earliest = minimum(state);
    lc_state *too_soon = lc_clock_suppose(state, just_after, &earliest, 1);
    if (too_soon)
      too_soon->passed.alarm_too_soon = true;
    lc_go(model, too_soon, point);
  }
}

lc_state *lc_alarm_require_minimum(lc_state *state, int var) {
  if (!state || state->at.alarm_set == LC_NO_VAR)
    return state;
  lc_time earliest = minimum(state);
  state->at.alarm_set = LC_NO_VAR;
  return lc_clock_require(state, earliest, &(lc_time){var, 0}, 1);
}

void lc_alarm_suppose_rung(lc_model *model, const lc_state *state, int var, int32_t flags,
                           int point) {
  for (int i = 0; i < lc_length(state, LC_LISTS); i++) {
    const lc_list *list = lc_list_at(state, i);
    if ((list->flags & flags) != flags)
      continue;
    lc_state *expired = lc_clock_suppose(state, lc_list_expiry(list), &(lc_time){var, 0}, 1);
    lc_meet(model, lc_alarm_require_minimum(expired, var), point);
  }
}

void lc_alarm_suppose_sleep(lc_model *model, const lc_state *state, int point) {
  lc_time *expiries = all_expiries(state);
  size_t count = (size_t)lc_length(state, LC_LISTS);
  lc_meet(model, lc_clock_sleep(state, expiries, count, model->lag), point);
  g_free(expiries);
  if (state->at.alarm_set != LC_NO_VAR) {
    lc_time earliest = minimum(state);
    lc_meet(model, lc_clock_sleep(state, &earliest, 1, model->lag), point);
  }
}
