#include "loop.h"

#include "check.h"
#include "handles.h"
#include "poll.h"
#include "pool.h"
#include "ready.h"
#include "states.h"
#include "timers.h"

enum { EXTRA_PENDING_PASSES = 8 };

/* (loop-alive) */
static bool is_alive(const lc_state *state) {
  return lc_handles_hold_loop(state) || lc_handles_have_work(state);
}

/* The top of uv_run() (dead-loop-skipped). */
static lc_phase start(const lc_model *model, const lc_state *state) {
  if (is_alive(state))
    return LC_PHASE_FIRST_TIMERS;
  return lc_has(model->profile, LC_dead_loop_runs_timers) ? LC_PHASE_LAST_TIMERS : LC_PHASE_STOPPED;
}

/* The six phases. Idle and prepare, which lie between pending and poll, run no JavaScript.
 * (phase-order, timers-first, pending-before-poll, pending-after-poll, check-follows-poll,
 * close-after-check, last-iteration, before-exit, before-exit-needs-loop-work) */
static lc_phase next_phase(const lc_model *model, const lc_state *state) {
  switch ((lc_phase)state->at.phase) {
  case LC_PHASE_SCRIPT:
    return start(model, state);
  case LC_PHASE_FIRST_TIMERS:
    return LC_PHASE_PENDING;
  case LC_PHASE_PENDING:
    return LC_PHASE_POLL;
  case LC_PHASE_POLL:
    return lc_length(state, LC_PENDING) > 0 && lc_has(model->profile, LC_pending_after_poll)
               ? LC_PHASE_PENDING_AGAIN
               : LC_PHASE_CHECK;
  case LC_PHASE_PENDING_AGAIN:
    return LC_PHASE_CHECK;
  case LC_PHASE_CHECK:
    return LC_PHASE_CLOSE;
  case LC_PHASE_CLOSE:
    if (lc_has(model->profile, LC_timers_end_iteration))
      return LC_PHASE_TIMERS;
    return is_alive(state) ? LC_PHASE_FIRST_TIMERS : LC_PHASE_STOPPED;
  case LC_PHASE_TIMERS:
    return is_alive(state) ? LC_PHASE_PENDING : LC_PHASE_STOPPED;
  case LC_PHASE_LAST_TIMERS:
    return LC_PHASE_STOPPED;
  case LC_PHASE_STOPPED:
    return is_alive(state) ? LC_PHASE_FIRST_TIMERS : LC_PHASE_BEFORE_EXIT;
  case LC_PHASE_BEFORE_EXIT:
  case LC_PHASE_EXIT:
    break;
  }
  return is_alive(state) ? LC_PHASE_FIRST_TIMERS : LC_PHASE_EXIT;
}

/* The script is drained after even if it throws. (sync-first) */
static void script_phase(lc_model *model, lc_state *state) {
  if (state->at.point == LC_POINT_ENTER) {
    lc_run(model, state, LC_STEP_MAIN, 0, LC_POINT_ENTER + 1);
    return;
  }
  if (model->may_start_woken && !model->odd) { /* With `odd`, a task may wake any poll. */
    lc_state *woken = lc_state_copy(state);
    lc_ready_wake_async(woken);
    lc_drain(model, woken, LC_POINT_LEAVE);
  }
  lc_drain(model, state, LC_POINT_LEAVE);
}

/* Node runs V8's leftover tasks here, and drains after each. */
static void stopped_phase(lc_model *model, lc_state *state) {
  if (model->odd && state->at.queued)
    lc_drain(model, lc_state_copy(state), LC_POINT_ENTER);
  int task = lc_pool_first_task(state);
  if (task < 0) {
    lc_go(model, state, LC_POINT_LEAVE);
    return;
  }
  int32_t id = LC_AT(state, LC_JOBS, lc_job, task)->id;
  lc_remove(state, LC_JOBS, task, 1);
  lc_call(model, state, LC_STEP_JOB, id, LC_POINT_ENTER);
}

static void run_phase(lc_model *model, lc_state *state) {
  switch ((lc_phase)state->at.phase) {
  case LC_PHASE_SCRIPT:
    script_phase(model, state);
    break;
  case LC_PHASE_FIRST_TIMERS:
  case LC_PHASE_TIMERS:
  case LC_PHASE_LAST_TIMERS:
    lc_timers_phase(model, state);
    break;
  case LC_PHASE_PENDING:
    lc_pending_phase(model, state, 1);
    break;
  case LC_PHASE_POLL:
    lc_poll_phase(model, state);
    break;
  case LC_PHASE_PENDING_AGAIN:
    lc_pending_phase(model, state, EXTRA_PENDING_PASSES);
    break;
  case LC_PHASE_CHECK:
    lc_check_phase(model, state);
    break;
  case LC_PHASE_CLOSE:
    lc_close_phase(model, state);
    break;
  case LC_PHASE_STOPPED:
    stopped_phase(model, state);
    break;
  case LC_PHASE_BEFORE_EXIT:
    lc_call(model, state, LC_STEP_BEFORE_EXIT, 0, LC_POINT_LEAVE);
    break;
  case LC_PHASE_EXIT:
    lc_run(model, state, LC_STEP_EXIT, 0, LC_POINT_LEAVE);
    break;
  }
}

/* A write that a slow reader has left unfinished holds the loop for any length of time. */
static void doubt_backlog(lc_model *model, const lc_state *state) {
  if (model->odd && state->at.output_backlog && !lc_handles_hold_loop(state) &&
      lc_handles_linger(state))
    model->undecided = "a full pipe on standard output or error can keep the loop alive for "
                       "unreferenced work, which is not modelled";
}

static void move(lc_model *model, lc_state *state) {
  int point = state->at.point;
  if (state->at.drain_follows) {
    state->at.drain_follows = false;
    if (state->at.threw)
      lc_go(model, state, point);
    else
      lc_drain(model, state, point);
    return;
  }
  if (state->at.turn_continues) {
    state->at.turn_continues = false;
    lc_run(model, state, LC_STEP_RESUME_TURN, state->at.threw, point);
    return;
  }
  if (point == LC_POINT_LEAVE) {
    doubt_backlog(model, state);
    state->at.phase = (int32_t)next_phase(model, state);
    state->at.point = LC_POINT_ENTER;
    state->at.threw = false;
  }
  run_phase(model, state);
}

bool lc_loop_advance(lc_model *model) {
  if (model->running->len == 0) {
    GPtrArray **place = model->meeting->len > 0 ? &model->meeting : &model->gathering;
    GPtrArray *met = *place;
    *place = model->running;
    model->running = met;
  }
  if (model->running->len == 0)
    return false;
  move(model, lc_states_take(model->running));
  return true;
}

void lc_loop_init(lc_model *model) {
  model->running = lc_states_new();
  model->meeting = lc_states_new();
  model->gathering = lc_states_new();
  model->waiting = lc_states_new();
  model->seen = lc_states_new();
}

void lc_loop_clear(lc_model *model) {
  g_ptr_array_unref(model->running);
  g_ptr_array_unref(model->meeting);
  g_ptr_array_unref(model->gathering);
  g_ptr_array_unref(model->waiting);
  g_ptr_array_unref(model->seen);
}
