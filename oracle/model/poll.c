#include "poll.h"

#include "alarm.h"
#include "clock.h"
#include "handles.h"
#include "pool.h"
#include "ready.h"

#include <math.h>

enum {
  ENTER = LC_POINT_ENTER,
  WAIT,
  SERVE,
  SERVE_POOL,
  SERVE_RING,
  SERVE_ASYNCS,
  SERVE_SIGNALS,
  FINISH,
};

/* The sizes of libuv's buffers, and how often it asks the kernel in one phase if one fills. */
enum { EVENTS_PER_SNAPSHOT = 1024, MOST_SNAPSHOTS = 48, SIGNALS_PER_READ = 32 };

/* Whether an iteration with no event in it would run anything. */
static bool waking_shows(const lc_state *state) {
  return state->at.queued || lc_length(state, LC_IMMEDIATES) > 0;
}

/* Whether the shared descriptor can be ready with no callback to show for it. */
static bool may_wake_unseen(const lc_model *model, const lc_state *state) {
  return model->odd || lc_pool_has_hidden_trips(state);
}

/* Takes the snapshot, with the shared descriptor at `place`, or without it if that is -1.
 * (poll-runs-io, poll-one-snapshot) */
static void take_snapshot(lc_model *model, lc_state *state, int place) {
  if (place >= 0) {
    lc_insert(state, LC_READY_LIST, place, &(int32_t){LC_READY_ASYNC});
    state->at.owes_job[LC_LANE_POOL] =
        place < EVENTS_PER_SNAPSHOT && !state->at.async_ready && !may_wake_unseen(model, state);
  }
  int ready = lc_length(state, LC_READY_LIST);
  int taken = model->odd ? ready : MIN(ready, EVENTS_PER_SNAPSHOT);
  for (int i = 0; i < taken; i++)
    lc_append(state, LC_SNAPSHOT, LC_AT(state, LC_READY_LIST, int32_t, i));
  state->at.polls_again = false;
  state->at.is_full = ready >= EVENTS_PER_SNAPSHOT && ++state->at.passes < MOST_SNAPSHOTS;
  if (taken < ready) { /* The kernel puts those that it reported behind the rest. */
    lc_remove(state, LC_READY_LIST, 0, taken);
    for (int i = 0; i < taken; i++)
      lc_append(state, LC_READY_LIST, LC_AT(state, LC_SNAPSHOT, int32_t, i));
  }

  /* A slow kernel may order descriptors in any way, so their history is of no use. */
  if (model->odd && place >= 0)
    lc_remove(state, LC_READY_LIST, place, 1);
  else if (place < 0 && lc_length(state, LC_JOBS) > 0)
    lc_ready_expect_job(state);
  lc_go(model, state, WAIT);
}

/* (poll-sleeps-when-idle) */
static bool may_block(const lc_state *state) {
  return lc_handles_hold_loop(state) && state->at.immediate_refs == 0 &&
         !lc_handles_have_work(state);
}

/* One call of epoll_wait(). Only the first of a phase may block. */
static void ask_kernel(lc_model *model, lc_state *state) {
  lc_places places = lc_ready_scan(state);
  bool has_jobs = lc_length(state, LC_JOBS) > 0;
  bool has_descriptors = lc_length(state, LC_READY_LIST) > 0;
  state->at.signalled = lc_length(state, LC_SIGNALS) > 0;
  if (state->at.signalled && lc_length(state, LC_READY_LIST) >= EVENTS_PER_SNAPSHOT - 1) {
    lc_give_up(model, state, "a signal among 1,024 ready descriptors is not modelled");
    return;
  }
  bool is_woken = state->at.async_ready || state->at.signalled || state->at.passes > 0;
  bool blocks = may_block(state) && !is_woken;
  if (blocks && !has_jobs && !has_descriptors && !lc_alarm_is_set(state) &&
      !(model->odd && waking_shows(state))) {
    model->hangs = true;
    lc_state_free(state);
    return;
  }
  state->at.owes_event = blocks && (model->odd || !has_descriptors);
  lc_pool_open(state, LC_LANE_POOL);
  lc_pool_open(state, LC_LANE_RING);

  if (model->odd) {
    take_snapshot(model, state, 0);
    return;
  }
  for (int place = places.first; (has_jobs || state->at.async_ready) && place <= places.last;
       place++)
    take_snapshot(model, lc_state_copy(state), place);
  if (state->at.async_ready)
    lc_state_free(state);
  else
    take_snapshot(model, state, -1);
}

static void enter(lc_model *model, lc_state *state) {
  lc_ready_register(state);
  ask_kernel(model, state);
}

/* Sleeping matters only to the bound on lag: the clock can run on without it. */
static void wait_for_event(lc_model *model, lc_state *state) {
  if (state->at.owes_event && model->lag < INFINITY && !model->timed) {
    lc_alarm_suppose_sleep(model, state, SERVE);
    lc_meet(model, state, SERVE);
  } else {
    lc_go(model, state, SERVE);
  }
}

static lc_step_kind turn_of(const lc_state *state, int32_t id) {
  const lc_handle *handle = lc_look_up(state, LC_HANDLES, id);
  return handle->flags & LC_HANDLE_HANG_UP_SEEN ? LC_STEP_HANG_UP_TURN : LC_STEP_POLL_TURN;
}

static void serve_entry(lc_model *model, lc_state *state, int index) {
  int32_t id = lc_id_at(state, LC_SNAPSHOT, index);
  lc_remove(state, LC_SNAPSHOT, index, 1);
  if (id == LC_READY_ASYNC) {
    state->at.async_ready = false;
    state->at.async_cursor = 1;
    if (!state->at.owes_job[LC_LANE_POOL])
      lc_pool_open(state, LC_LANE_POOL);
    lc_go(model, state, SERVE_POOL);
  } else if (lc_ready_has_event(state, id)) {
    state->at.owes_event = false;
    state->at.polls_again = state->at.is_full;
    lc_run(model, state, turn_of(state, id), id, SERVE);
  } else {
    lc_go(model, state, SERVE);
  }
}

static void begin_signals(lc_model *model, lc_state *state) {
  lc_remove(state, LC_SNAPSHOT, 0, lc_length(state, LC_SNAPSHOT));
  lc_go(model, state, SERVE_SIGNALS);
}

/* With a slow kernel any descriptor may come next, and all but the shared one may sit this poll
 * out. A V8 task may have made that one ready, so it always gets its turn. */
static void serve_in_any_order(lc_model *model, lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_SNAPSHOT); i++) {
    int32_t id = lc_id_at(state, LC_SNAPSHOT, i);
    if (id == LC_READY_ASYNC ||
        (lc_ready_has_event(state, id) &&
         (!model->wants || model->wants(model->search, (lc_step){turn_of(state, id), id, 0}))))
      serve_entry(model, lc_state_copy(state), i);
  }
  if (lc_find(state, LC_SNAPSHOT, LC_READY_ASYNC) >= 0)
    lc_state_free(state);
  else
    begin_signals(model, state);
}

/* The ring's descriptor may have any place in the snapshot. Its turn ends the phase's polling. */
static void suppose_ring_is_next(lc_model *model, const lc_state *state) {
  if (!lc_pool_may_end_trip(state, LC_LANE_RING))
    return;
  lc_state *next = lc_state_copy(state);
  next->at.is_full = next->at.polls_again = false;
  next->at.owes_job[LC_LANE_RING] = !lc_pool_may_end_hidden_trip(state, LC_LANE_RING);
  if (!next->at.owes_job[LC_LANE_RING])
    lc_pool_open(next, LC_LANE_RING);
  lc_go(model, next, SERVE_RING);
}

static void serve(lc_model *model, lc_state *state) {
  suppose_ring_is_next(model, state);
  if (lc_length(state, LC_SNAPSHOT) == 0)
    begin_signals(model, state);
  else if (model->odd && lc_length(state, LC_READY_LIST) > 0)
    serve_in_any_order(model, state);
  else
    serve_entry(model, state, 0);
}

static void serve_jobs(lc_model *model, lc_state *state, lc_lane lane, int next_point) {
  int point = state->at.point;
  lc_pool_suppose_finished(model, state, lane, point);
  if (state->at.queued && may_wake_unseen(model, state)) {
    lc_state *drained = lc_state_copy(state);
    drained->at.owes_event = false;
    lc_drain(model, drained, point);
  }
  if (state->at.owes_job[lane]) {
    lc_state_free(state);
    return;
  }
  if (lc_pool_close(state, lane))
    state->at.owes_event = false;
  lc_go(model, state, next_point);
}

/* The pool goes first in the shared descriptor's turn (poll-shared-wakeup). */
static void serve_pool(lc_model *model, lc_state *state) {
  serve_jobs(model, state, LC_LANE_POOL, SERVE_ASYNCS);
}

static void serve_ring(lc_model *model, lc_state *state) {
  serve_jobs(model, state, LC_LANE_RING, SERVE);
}

/* In the order of libuv's list; a handle woken after the walk has passed it waits for a poll. */
static void serve_asyncs(lc_model *model, lc_state *state) {
  while (state->at.async_cursor <= lc_length(state, LC_ASYNCS)) {
    int32_t id = lc_id_at(state, LC_ASYNCS, state->at.async_cursor++ - 1);
    lc_handle *handle = lc_look_up(state, LC_HANDLES, id);
    if (handle->flags & LC_HANDLE_READY) {
      handle->flags &= ~LC_HANDLE_READY;
      lc_run(model, state, LC_STEP_POLL_TURN, id, SERVE_ASYNCS);
      return;
    }
  }
  state->at.async_cursor = 0;
  lc_go(model, state, SERVE);
}

/* After a read that fills its buffer libuv reads again, and so finds the signals that the listeners
 * have raised. Returns whether any are left to deliver. */
static bool read_signals(lc_state *state) {
  if (state->at.left == 0 && state->at.signalled) {
    state->at.left = MIN(lc_length(state, LC_SIGNALS), SIGNALS_PER_READ);
    state->at.signalled = state->at.left == SIGNALS_PER_READ;
  }
  return state->at.left > 0;
}

static void serve_signals(lc_model *model, lc_state *state) {
  while (read_signals(state)) {
    int32_t id = lc_id_at(state, LC_SIGNALS, 0);
    lc_remove(state, LC_SIGNALS, 0, 1);
    state->at.left--;
    if (lc_look_up(state, LC_HANDLES, id)) {
      lc_run(model, state, LC_STEP_POLL_TURN, id, SERVE_SIGNALS);
      return;
    }
  }
  lc_go(model, state, FINISH);
}

/* A poll that blocked and has had no event must have lasted until the alarm. */
static void finish(lc_model *model, lc_state *state) {
  bool had_event = !state->at.owes_event;
  state->at.owes_event = false;
  state->at.threw = false;
  lc_pool_close(state, LC_LANE_POOL);
  lc_pool_close(state, LC_LANE_RING);
  if (state->at.polls_again) {
    /* With a slow kernel, fewer may have been ready. */
    ask_kernel(model, model->odd ? lc_state_copy(state) : state);
    if (!model->odd)
      return;
  }
  state->at.is_full = state->at.polls_again = false;
  state->at.passes = 0;
  if (had_event || (waking_shows(state) && may_wake_unseen(model, state))) {
    lc_meet(model, state, LC_POINT_LEAVE);
  } else if (!lc_alarm_is_set(state)) {
    lc_state_free(state);
  } else if (waking_shows(state)) {
    lc_alarm_suppose_rung(model, state, lc_clock_read(state), 0, LC_POINT_LEAVE);
    lc_state_free(state);
  } else {
    /* Nothing runs before the timers phase, which can work out more cheaply why it rang. */
    state->at.alarm_rang = true;
    lc_meet(model, state, LC_POINT_LEAVE);
  }
}

void lc_poll_phase(lc_model *model, lc_state *state) {
  static void (*const points[])(lc_model *, lc_state *) = {
      [ENTER] = enter,
      [WAIT] = wait_for_event,
      [SERVE] = serve,
      [SERVE_POOL] = serve_pool,
      [SERVE_RING] = serve_ring,
      [SERVE_ASYNCS] = serve_asyncs,
      [SERVE_SIGNALS] = serve_signals,
      [FINISH] = finish,
  };
  points[state->at.point](model, state);
}
