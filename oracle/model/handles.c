#include "handles.h"

#include "pool.h"
#include "ready.h"

enum { ENTER = LC_POINT_ENTER, SERVE };

/* Returns where it was, or -1. */
static int withdraw(lc_state *state, lc_queue queue, int32_t id) {
  int index = lc_find(state, queue, id);
  lc_remove(state, queue, index, index >= 0);
  return index;
}

/* libuv puts each async handle back on its list just before serving it. One that is made during
 * that walk therefore lands ahead of those yet to be served, and is not served itself. */
static void open_handle(lc_state *state, int32_t id, lc_handle_kind kind) {
  lc_append(state, LC_HANDLES, &(lc_handle){id, (int32_t)kind, LC_HANDLE_REFED});
  if (kind == LC_HANDLE_ASYNC && state->at.async_cursor > 0)
    lc_insert(state, LC_ASYNCS, state->at.async_cursor++ - 1, &id);
  else if (kind == LC_HANDLE_ASYNC)
    lc_append(state, LC_ASYNCS, &id);
}

static void wake(lc_state *state, lc_handle *handle) {
  if (handle->kind == LC_HANDLE_SIGNAL) {
    lc_append(state, LC_SIGNALS, &handle->id);
  } else if (!(handle->flags & LC_HANDLE_READY)) {
    handle->flags |= LC_HANDLE_READY;
    lc_ready_wake_async(state);
  }
}

static bool in_pending_phase(const lc_state *state) {
  return state->at.phase == LC_PHASE_PENDING || state->at.phase == LC_PHASE_PENDING_AGAIN;
}

static void close_handle(lc_state *state, int32_t id) {
  withdraw(state, LC_HANDLES, id);
  withdraw(state, LC_NEW_WATCHERS, id);
  withdraw(state, LC_READY_LIST, id);
  int async = withdraw(state, LC_ASYNCS, id);
  if (async >= 0 && async < state->at.async_cursor - 1)
    state->at.async_cursor--;
  int pending = withdraw(state, LC_PENDING, id);
  if (pending >= 0 && pending < state->at.left && in_pending_phase(state))
    state->at.left--;
  lc_append(state, LC_CLOSING, &id);
}

void lc_handles_apply(lc_state *state, const lc_effect *effect) {
  lc_handle *handle = lc_look_up(state, LC_HANDLES, effect->id);
  switch (effect->kind) {
  case LC_EFFECT_HANDLE_OPEN:
    open_handle(state, effect->id, (lc_handle_kind)effect->value);
    break;
  case LC_EFFECT_HANDLE_REF:
    handle->flags = lc_with_flag(handle->flags, LC_HANDLE_REFED, effect->value);
    break;
  case LC_EFFECT_HANDLE_ACTIVE:
    handle->flags = lc_with_flag(handle->flags, LC_HANDLE_ACTIVE, effect->value);
    break;
  case LC_EFFECT_HANDLE_WATCH:
    lc_ready_watch(state, handle, effect->value);
    break;
  case LC_EFFECT_HANDLE_READY:
    lc_ready_set(state, handle, effect->value);
    break;
  case LC_EFFECT_HANDLE_HANG_UP:
    handle->flags |= LC_HANDLE_HUNG_UP;
    break;
  case LC_EFFECT_HANDLE_WAKE:
    wake(state, handle);
    break;
  case LC_EFFECT_HANDLE_FEED:
    if (lc_find(state, LC_PENDING, effect->id) < 0)
      lc_append(state, LC_PENDING, &effect->id);
    break;
  case LC_EFFECT_HANDLE_CLOSE:
    close_handle(state, effect->id);
    break;
  default:
    g_assert_not_reached();
  }
}

bool lc_handles_hold_loop(const lc_state *state) {
  if (state->at.timer_refs > 0 || state->at.immediate_refs > 0 || state->at.requests > 0 ||
      lc_pool_holds_loop(state))
    return true;
  const int32_t holds = LC_HANDLE_REFED | LC_HANDLE_ACTIVE;
  for (int i = 0; i < lc_length(state, LC_HANDLES); i++)
    if ((LC_AT(state, LC_HANDLES, lc_handle, i)->flags & holds) == holds)
      return true;
  return false;
}

bool lc_handles_have_work(const lc_state *state) {
  return lc_length(state, LC_PENDING) > 0 || lc_length(state, LC_CLOSING) > 0;
}

bool lc_handles_linger(const lc_state *state) {
  if (state->at.queued || lc_length(state, LC_TIMERS) > 0 || lc_length(state, LC_SIGNALS) > 0 ||
      lc_length(state, LC_IMMEDIATES) > 0)
    return true;
  for (int i = 0; i < lc_length(state, LC_HANDLES); i++)
    if (LC_AT(state, LC_HANDLES, lc_handle, i)->flags & LC_HANDLE_READY)
      return true;
  return false;
}

/* First in, first out; what a callback adds waits for the next pass. */
void lc_pending_phase(lc_model *model, lc_state *state, int passes) {
  if (state->at.left == 0) {
    if (state->at.passes == passes || lc_length(state, LC_PENDING) == 0) {
      state->at.passes = 0;
      lc_go(model, state, LC_POINT_LEAVE);
      return;
    }
    state->at.passes++;
    state->at.left = lc_length(state, LC_PENDING);
  }
  int32_t id = lc_id_at(state, LC_PENDING, 0);
  lc_remove(state, LC_PENDING, 0, 1);
  state->at.left--;
  lc_run(model, state, LC_STEP_PENDING_TURN, id, SERVE);
}

/* Last in, first out; what a callback closes waits for the next iteration. (close-reverse-order,
 * close-next-iteration) */
void lc_close_phase(lc_model *model, lc_state *state) {
  if (state->at.point == ENTER)
    state->at.left = lc_length(state, LC_CLOSING);
  if (state->at.left == 0) {
    lc_go(model, state, LC_POINT_LEAVE);
    return;
  }
  int32_t id = lc_id_at(state, LC_CLOSING, --state->at.left);
  lc_remove(state, LC_CLOSING, state->at.left, 1);
  lc_run(model, state, LC_STEP_CLOSE_TURN, id, SERVE);
}
