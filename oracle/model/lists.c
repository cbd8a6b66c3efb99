#include "lists.h"

#include "clock.h"

static int find_list(const lc_state *state, int32_t delay) {
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    if (lc_list_at(state, i)->delay == delay && !(lc_list_at(state, i)->flags & LC_LIST_DELETED))
      return i;
  return -1;
}

int lc_lists_head(const lc_state *state, int32_t delay) {
  for (int i = 0; i < lc_length(state, LC_TIMERS); i++)
    if (lc_timer_at(state, i)->delay == delay)
      return i;
  return -1;
}

static bool in_pass(const lc_state *state) {
  return state->at.now != LC_NO_VAR;
}

static int cache(lc_state *state, int reading) {
  if (state->at.cached != LC_NO_VAR)
    state->at.cached = reading;
  return reading;
}

int lc_lists_read_clock(lc_state *state) {
  return cache(state, lc_clock_read(state));
}

void lc_lists_insert(lc_state *state, lc_timer timer, int list_start) {
  if (find_list(state, timer.delay) < 0)
    lc_append(state, LC_LISTS,
              &(lc_list){timer.delay, list_start, in_pass(state) ? LC_LIST_NEW : 0});
  lc_append(state, LC_TIMERS, &timer);
  state->at.timer_refs += timer.flags & LC_TIMER_REFED;
}

/* Each timer starts at a reading of its own (timer-fresh-clock). */
void lc_lists_set(lc_state *state, const lc_effect *effect, bool after_two_alike) {
  lc_timer timer = {effect->id, effect->value, effect->flags, LC_NO_VAR};
  if (after_two_alike) {
    /* Nothing bounds the start of the timer before but its neighbours', so it can do without a
     * variable. Any number of timers set in a row then costs two. */
    lc_timer *before = lc_timer_at(state, lc_length(state, LC_TIMERS) - 1);
    timer.start = before->start;
    before->start = LC_NO_VAR;
    lc_clock_read_again(state, timer.start);
  } else {
    timer.start = lc_lists_read_clock(state);
  }
  lc_lists_insert(state, timer, timer.start);
}

static lc_time nearest_start(const lc_state *state, int index, int direction) {
  while (lc_timer_at(state, index)->start == LC_NO_VAR)
    index += direction;
  return (lc_time){lc_timer_at(state, index)->start, 0};
}

static void give_variable(lc_state *state, int index) {
  if (index < 0 || index >= lc_length(state, LC_TIMERS) ||
      lc_timer_at(state, index)->start != LC_NO_VAR)
    return;
  lc_timer_at(state, index)->start =
      lc_clock_between(state, nearest_start(state, index, -1), nearest_start(state, index, 1));
}

lc_timer lc_lists_unlink(lc_state *state, int32_t id) {
  int index = lc_find(state, LC_TIMERS, id);
  if (index < 0)
    return (lc_timer){0};
  lc_timer timer = *lc_timer_at(state, index);
  if (timer.start != LC_NO_VAR) {
    give_variable(state, index - 1);
    give_variable(state, index + 1);
  }
  lc_remove(state, LC_TIMERS, index, 1);
  state->at.timer_refs -= timer.flags & LC_TIMER_REFED;
  return timer;
}

/* Whether another deleted list has left an alarm that rings no later. */
static bool alarm_is_covered(const lc_state *state, const lc_list *list) {
  for (int i = 0; i < lc_length(state, LC_LISTS); i++) {
    const lc_list *other = lc_list_at(state, i);
    if (other != list && other->flags == list->flags &&
        lc_zone_implies(&state->zone, lc_list_expiry(other), lc_list_expiry(list)))
      return true;
  }
  return false;
}

/* The list's key stays as it is. An emptied list goes only if the timer was ref'd, and even then
 * the alarm stays set. (timer-clear, timer-clear-keeps-key) */
void lc_lists_clear(lc_model *model, lc_state *state, const lc_effect *effect) {
  lc_lists_unlink(state, effect->id);
  if (state->at.chosen_timer == effect->id)
    state->at.chosen_timer = 0; /* A later timer may be given the same id. */
  int index = find_list(state, effect->value);
  if (index < 0 || !(effect->flags & LC_TIMER_REFED) || lc_lists_head(state, effect->value) >= 0)
    return;
  lc_list *list = lc_list_at(state, index);
  list->flags = (list->flags & LC_LIST_NEW) | LC_LIST_DELETED;
  if (lc_has(model->profile, LC_alarm_per_list) || (!model->plain && alarm_is_covered(state, list)))
    lc_remove(state, LC_LISTS, index, 1);
}

/* It keeps its place and its alarm (timer-unref). */
void lc_lists_ref(lc_state *state, int32_t id, bool refed) {
  for (int i = lc_length(state, LC_TIMERS) - 1; i >= 0; i--) {
    lc_timer *timer = lc_timer_at(state, i);
    if (timer->id == id) {
      state->at.timer_refs += refed - (timer->flags & LC_TIMER_REFED);
      timer->flags = lc_with_flag(timer->flags, LC_TIMER_REFED, refed);
      return;
    }
  }
}
