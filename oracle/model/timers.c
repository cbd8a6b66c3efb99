#include "timers.h"

#include "alarm.h"
#include "chain.h"
#include "clock.h"
#include "front.h"
#include "lists.h"

enum {
  ENTER = LC_POINT_ENTER,
  BEGIN_PASS,
  PICK_LIST,
  LOOK_AT_HEAD,
  OFFER_TIMER,
  RUN_TIMER,
  END_PASS,
  AFTER_PASS,
  BEGIN_SECOND_PASS,
  FINISH,
};

enum { TIMERS_BETWEEN_INTERRUPTIONS = 32 };

static bool has_alarm_per_list(const lc_model *model) {
  return lc_has(model->profile, LC_alarm_per_list);
}

static bool drains_between_timers(const lc_model *model) {
  return model->mistake != LC_MISTAKE_NO_DRAIN_BETWEEN_TIMERS;
}

/* The clock may or may not have reached the alarm (timer-races-immediate). */
static void enter(lc_model *model, lc_state *state) {
  state->passed.timer_phases++;
  if (!lc_alarm_is_set(state)) {
    lc_go(model, state, FINISH);
    return;
  }
  state->at.cached = lc_clock_read(state);
  if (!state->at.alarm_rang)
    lc_alarm_suppose_silent(model, state, state->at.cached, FINISH);
  lc_go(model, lc_alarm_require_minimum(state, state->at.cached), BEGIN_PASS);
}

/* `now` is never read again in the pass, so a timer that falls due during it waits.
 * (timer-pass-fixed-now) */
static void begin_pass(lc_model *model, lc_state *state) {
  state->at.now = state->at.cached;
  state->at.alarm_rang = true;
  lc_go(model, state, PICK_LIST);
}

static void begin_list(lc_model *model, lc_state *state) {
  state->at.alarm_rang = false;
  state->at.ran_callback = false;
  state->streak = 0;
  if (has_alarm_per_list(model)) {
    state->at.now = lc_lists_read_clock(state);
    lc_go(model, state, LOOK_AT_HEAD);
  } else if (state->at.ran_list && drains_between_timers(model)) {
    lc_drain(model, state, LOOK_AT_HEAD);
  } else {
    state->at.ran_list = true;
    lc_go(model, state, LOOK_AT_HEAD);
  }
}

static void find_none_due(lc_model *model, lc_state *state) {
  if (!state)
    return;
  if (!state->at.alarm_rang) {
    lc_go(model, state, END_PASS);
    return;
  }
  /* The alarm rang and no list is due: it was a deleted list's. */
  state->at.alarm_rang = false;
  lc_alarm_suppose_rung(model, state, state->at.now, LC_LIST_DELETED, END_PASS);
  lc_state_free(state);
}

/* A vague list stands for itself both before and after a silent requeue. So unless picking it can
 * cause a drain, it is picked only to run its head. */
static bool skips_requeue(const lc_state *state, const lc_contender *list) {
  return list->is_vague && !state->at.queued;
}

/* Whether the first thing that a list would do is run a timer which the search has no use for. */
static bool is_unwanted(const lc_model *model, const lc_state *state, const lc_contender *list) {
  if (!model->wants || state->at.queued)
    return false;
  lc_timer head = lc_lists_head(state, list->delay);
  return (head.start == list->start || skips_requeue(state, list)) &&
         !model->wants(model->search, (lc_step){LC_STEP_TIMER, head.id, 0});
}

/* Fills `front->limits` with what a list's expiry must not exceed for it to go next. */
static size_t limits_for(lc_front *front, const lc_contender *list, lc_time now) {
  size_t count = lc_front_limits(front, list, LC_LIST_DELETED);
  front->limits[count] = now;
  return count + 1;
}

static bool may_go_next(const lc_state *state, lc_front *front, const lc_contender *list,
                        lc_time now) {
  return !(list->flags & LC_LIST_DELETED) && lc_zone_allows(&state->zone, list->earliest, now) &&
         lc_clock_allows(state, list->earliest, front->limits, limits_for(front, list, now));
}

static void suppose_next(lc_model *model, const lc_state *state, lc_front *front,
                         const lc_contender *list, lc_time now) {
  lc_state *next =
      lc_clock_suppose(state, list->earliest, front->limits, limits_for(front, list, now));
  if (skips_requeue(state, list)) {
    lc_reading head = lc_lists_head(next, list->delay).start;
    next = lc_clock_require(next, lc_chain_time(next, (lc_due){head, list->delay}), &now, 1);
  }
  if (!next)
    return;
  lc_lists_begin(model, next, list->delay);
  begin_list(model, next);
}

static void pick_list(lc_model *model, lc_state *state) {
  lc_time now = {has_alarm_per_list(model) ? state->at.cached : state->at.now, 0};
  g_auto(lc_front) front = {0};
  if (!lc_front_find(model, state, &front)) {
    lc_state_free(state);
    return;
  }
  size_t choices = 0;
  for (size_t i = 0; i < front.count && choices < 2; i++)
    choices += may_go_next(state, &front, &front.members[i], now);

  size_t copies = 0;
  for (size_t i = 0; i < front.count && choices > 0; i++) {
    const lc_contender *list = &front.members[i];
    if (!may_go_next(state, &front, list, now))
      continue;
    if (skips_requeue(state, list)) {
      state->at.alarm_rang = false; /* The alarm may have rung just for that. */
      if (lc_lists_head(state, list->delay).id == 0) {
        /* Node would delete the empty list, and with it perhaps the last alarm. */
        model->hangs |= lc_length(state, LC_TIMERS) == 0;
        continue;
      }
    }
    /* Asking the search costs it a step, which is wasted if there is no choice. */
    if (choices > 1 && is_unwanted(model, state, list))
      continue;
    if (!lc_has_room(model, state, ++copies))
      break;
    suppose_next(model, state, &front, list, now);
  }
  size_t count = lc_front_limits(&front, NULL, LC_LIST_DELETED);
  find_none_due(model, lc_clock_require(state, (lc_time){now.var, 1}, front.limits, count));
}

static void end_list(lc_model *model, lc_state *state) {
  if (!state)
    return;
  state->at.ran_callback = false;
  if (has_alarm_per_list(model))
    lc_drain(model, state, PICK_LIST);
  else
    lc_meet(model, state, PICK_LIST);
}

static void requeue_list(lc_model *model, lc_state *state, lc_reading start) {
  lc_lists_requeue(model, state, start);
  end_list(model, state);
}

/* With an alarm for each list, Node reads the clock and moves a start so that it expires at least
 * 1 ms from then. Returns the states in which it stays and moves, and the moved start. */
static lc_split postpone(lc_state *state, lc_timer timer, int *moved) {
  lc_time least = {lc_lists_read_clock(state), 1 - timer.delay};
  *moved = lc_clock_between(state, least, least);
  return lc_clock_split(state, least, lc_chain_time(state, (lc_due){timer.start, 0}));
}

static void wait_for_head(lc_model *model, lc_state *state, lc_timer head) {
  int moved = LC_NO_VAR;
  lc_split stays = has_alarm_per_list(model) ? postpone(state, head, &moved) : (lc_split){state, 0};
  if (stays.yes)
    requeue_list(model, stays.yes, head.start);
  if (stays.no)
    requeue_list(model, stays.no, moved);
}

static bool drains_before_head(const lc_model *model, const lc_state *state) {
  return state->at.ran_callback && !has_alarm_per_list(model) && drains_between_timers(model);
}

/* The timer is chosen before the drain, so refreshing it there is lost. (drain-between-timers,
 * timer-chosen-before-drain) */
static void choose_head(lc_model *model, lc_state *state, lc_timer head) {
  state->at.chosen_timer = head.id;
  state->streak++;
  lc_lists_forget_start(model, state);
  if (drains_before_head(model, state)) {
    lc_drain(model, state, OFFER_TIMER);
  } else {
    state->at.ran_callback = true;
    lc_go(model, state, OFFER_TIMER);
  }
}

/* After a timer, a drain comes next whether its list goes on, another begins or the pass ends. An
 * inert one commutes with that choice, so it can go first. There is then one state to take through
 * it, and the search can be asked which timer it wants. */
static bool can_drain_first(const lc_model *model, const lc_state *state) {
  return state->at.queued && drains_before_head(model, state) && model->drain_is_inert &&
         model->drain_is_inert(model->search);
}

/* A pass may end before any timer, and a later pass take the list up again. If this pass can be as
 * late as that one, the same timers run either way, and all that is gained is a sleep. If not, one
 * place for the interruption is about as good as the next, so only a few are tried. */
static bool skips_interruption(const lc_model *model, const lc_state *state, lc_timer head) {
  return model->merging.is_hasty && state->at.ran_callback && !state->at.queued &&
         (state->streak % TIMERS_BETWEEN_INTERRUPTIONS != 1 ||
          lc_clock_may_be_late(state, state->at.now)) &&
         model->wants(model->search, (lc_step){LC_STEP_TIMER, head.id, 0});
}

/* A list runs from its head for as long as that is due (timer-not-early, timer-same-delay-fifo). */
static void look_at_head(lc_model *model, lc_state *state) {
  if (can_drain_first(model, state)) {
    lc_drain(model, state, LOOK_AT_HEAD);
    return;
  }
  int index = lc_lists_running(state);
  lc_list list = index < 0 ? (lc_list){0} : *lc_list_at(state, index);
  lc_timer head = lc_lists_head(state, list.delay);
  bool stays_vague = list.start != LC_NO_VAR && lc_lists_are_vague(model);
  if (head.id == 0 && stays_vague) {
    requeue_list(model, state, list.start);
    return;
  }
  if (head.id == 0) {
    if (index >= 0)
      lc_lists_remove(state, index);
    end_list(model, state);
    return;
  }
  if (stays_vague && head.start == list.start) {
    choose_head(model, state, head); /* The zone may have forgotten that it is due. */
    return;
  }
  lc_time expiry = lc_chain_time(state, (lc_due){head.start, head.delay});
  lc_time now = {state->at.now, 0};
  if (lc_zone_allows(&state->zone, expiry, now) && skips_interruption(model, state, head)) {
    model->merging.lost = true;
    lc_zone_require(&state->zone, expiry, &now, 1);
  }
  lc_split due = lc_clock_split(state, expiry, now);
  if (due.no && stays_vague)
    requeue_list(model, due.no, list.start);
  else if (due.no)
    wait_for_head(model, due.no, head);
  if (due.yes)
    choose_head(model, due.yes, head);
}

static void run_timer(lc_model *model, lc_state *state) {
  lc_timer timer = lc_lists_unlink(state, state->at.chosen_timer);
  state->at.chosen_timer = 0;
  if (timer.id == 0) {
    lc_go(model, state, LOOK_AT_HEAD);
    return;
  }
  if (timer.flags & LC_TIMER_REPEATS) {
    state->at.repeat_start = lc_lists_read_clock(state);
    state->at.repeat_mark = state->at.last_mark;
  }
  lc_run(model, state, LC_STEP_TIMER, timer.id, LOOK_AT_HEAD);
}

/* To unlink one of many timers is costly, so it is not done if the search has no use for the timer.
 * If a drain came first, the search may not have known that when the list was picked. Where states
 * merge into hulls, they do so first. Exact zones merge better once the timer's start is gone. */
static void offer_timer(lc_model *model, lc_state *state) {
  lc_step step = {LC_STEP_TIMER, state->at.chosen_timer, 0};
  bool is_costly = step.id != 0 && lc_cold_has_timers(state);
  if (is_costly && model->wants && !model->wants(model->search, step))
    lc_state_free(state);
  else if (is_costly && model->merging.gains)
    lc_gather(model, state, RUN_TIMER);
  else
    run_timer(model, state);
}

/* After a throw Node starts the pass again with the same `now`, and so without a drain.
 * (throw-resumes-timers) */
static void restart_pass(lc_model *model, lc_state *state) {
  state->at.threw = false;
  state->at.ran_list = false;
  state->at.ran_callback = false;
  state->at.chosen_timer = 0;
  int list = lc_lists_running(state);
  if (list >= 0 && !model->plain) {
    begin_list(model, state); /* It is still the first to expire. */
    return;
  }
  if (list >= 0)
    lc_list_at(state, list)->flags &= ~LC_LIST_RUNNING;
  lc_go(model, state, PICK_LIST);
}

static void end_pass(lc_model *model, lc_state *state) {
  lc_alarm_set(state);
  state->at.now = LC_NO_VAR;
  state->at.ran_list = false;
  if (has_alarm_per_list(model)) {
    state->at.alarm_set = LC_NO_VAR;
    lc_go(model, state, FINISH);
  } else {
    lc_drain(model, state, AFTER_PASS);
  }
}

/* Only a reading taken in the last drain can show libuv that the alarm is due again.
 * (timer-second-pass) */
static void after_pass(lc_model *model, lc_state *state) {
  bool read_since = state->at.cached != state->at.alarm_set;
  if (!lc_alarm_is_set(state) || !read_since || !lc_has(model->profile, LC_second_timer_pass)) {
    lc_go(model, state, FINISH);
    return;
  }
  state->at.threw = false;
  lc_alarm_suppose_silent(model, state, state->at.cached, FINISH);
  lc_alarm_suppose_rung(model, state, state->at.cached, 0, BEGIN_SECOND_PASS);
  lc_state_free(state);
}

static void finish(lc_model *model, lc_state *state) {
  state->at.cached = LC_NO_VAR;
  state->at.alarm_rang = false;
  lc_alarm_tidy(model, state);
  if (model->merging.keeps_order_only)
    lc_go_once(model, state, LC_POINT_LEAVE);
  else
    lc_meet(model, state, LC_POINT_LEAVE);
}

void lc_timers_phase(lc_model *model, lc_state *state) {
  int point = state->at.point;
  state->at.repeat_start = LC_NO_VAR;
  state->at.repeat_mark = 0;
  if (state->at.threw && (point == LOOK_AT_HEAD || point == OFFER_TIMER)) {
    restart_pass(model, state);
    return;
  }
  if (point == BEGIN_SECOND_PASS)
    lc_lists_read_clock(state);
  static void (*const points[])(lc_model *, lc_state *) = {
      [ENTER] = enter,           [BEGIN_PASS] = begin_pass,
      [PICK_LIST] = pick_list,   [LOOK_AT_HEAD] = look_at_head,
      [RUN_TIMER] = run_timer,   [END_PASS] = end_pass,
      [AFTER_PASS] = after_pass, [BEGIN_SECOND_PASS] = begin_pass,
      [FINISH] = finish,         [OFFER_TIMER] = offer_timer,
  };
  points[point](model, state);
}

/* An interval counts from the start of its callback. (interval-repeats, interval-rearm) */
lc_state *lc_timers_repeat(lc_model *model, lc_state *state, const lc_effect *effect) {
  lc_lists_unlink(state, effect->id);
  lc_timer timer = {effect->id, effect->value, effect->flags, state->at.repeat_start};
  if (!has_alarm_per_list(model)) {
    lc_lists_repeat(model, state, timer, LC_NO_VAR);
    return NULL;
  }
  int moved = LC_NO_VAR;
  lc_split stays = postpone(state, timer, &moved);
  if (stays.yes)
    lc_lists_repeat(model, stays.yes, timer, stays.yes->at.cached);
  timer.start = moved;
  if (stays.no)
    lc_lists_repeat(model, stays.no, timer, stays.no->at.cached);
  return stays.yes ? stays.no : NULL;
}
