#include "alarm.h"

#include "clock.h"
#include "front.h"
#include "lists.h"

static lc_time minimum(const lc_state *state) {
  return (lc_time){state->at.alarm_set, 1};
}

/* (timer-alarm) */
void lc_alarm_set(lc_state *state) {
  bool any_left = lc_length(state, LC_TIMERS) > 0 || lc_cold_has_lists(state);
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    any_left |= !(lc_list_at(state, i)->flags & LC_LIST_DELETED);

  /* With no list left Node leaves the alarm alone, and a list made in the pass may have set it. */
  for (int i = lc_length(state, LC_LISTS) - 1; i >= 0; i--) {
    lc_list *list = lc_list_at(state, i);
    bool is_new = list->flags & LC_LIST_NEW;
    list->flags &= ~LC_LIST_NEW;
    if (list->flags & LC_LIST_DELETED && (any_left || !is_new))
      lc_lists_remove(state, i);
  }
  lc_cold_age_lists(state);
  state->at.alarm_set = any_left ? state->at.cached : LC_NO_VAR;
}

static bool may_expire_before_minimum(lc_model *model, lc_state *state) {
  g_auto(lc_front) front = {0};
  if (!lc_front_find(model, state, &front))
    return true;
  for (size_t i = 0; i < front.count; i++)
    if (!lc_zone_implies(&state->zone, minimum(state), front.members[i].earliest))
      return true;
  return false;
}

void lc_alarm_tidy(lc_model *model, lc_state *state) {
  if (state->at.alarm_set != LC_NO_VAR &&
      (lc_clock_has_passed(state, minimum(state)) || !may_expire_before_minimum(model, state)))
    state->at.alarm_set = LC_NO_VAR;
}

void lc_alarm_suppose_silent(lc_model *model, lc_state *state, int var, int point) {
  g_auto(lc_front) front = {0};
  if (!lc_front_find(model, state, &front))
    return;
  lc_time just_after = {var, 1};
  size_t count = lc_front_limits(&front, NULL, 0);
  lc_go(model, lc_clock_suppose(state, just_after, front.limits, count), point);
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

void lc_alarm_suppose_rung(lc_model *model, lc_state *state, int var, int32_t flags, int point) {
  g_auto(lc_front) front = {0};
  if (!lc_front_find(model, state, &front) || !lc_has_room(model, state, front.count))
    return;
  for (size_t i = 0; i < front.count; i++) {
    const lc_contender *list = &front.members[i];
    if ((list->flags & flags) != flags)
      continue;
    lc_state *expired = lc_clock_suppose(state, list->earliest, &(lc_time){var, 0}, 1);
    lc_meet(model, lc_alarm_require_minimum(expired, var), point);
  }
}

void lc_alarm_suppose_sleep(lc_model *model, lc_state *state, int point) {
  g_auto(lc_front) front = {0};
  if (!lc_front_find(model, state, &front))
    return;
  size_t count = lc_front_limits(&front, NULL, 0);
  lc_meet(model, lc_clock_sleep(state, front.limits, count, model->lag), point);
  if (state->at.alarm_set != LC_NO_VAR) {
    lc_time earliest = minimum(state);
    lc_meet(model, lc_clock_sleep(state, &earliest, 1, model->lag), point);
  }
}
