#include "ready.h"

static void append_once(lc_state *state, lc_queue queue, int32_t id) {
  if (lc_find(state, queue, id) < 0)
    lc_append(state, queue, &id);
}

/* libuv tells the kernel about a watcher only at the start of the next poll. */
void lc_ready_watch(lc_state *state, lc_handle *handle, bool watched) {
  handle->flags = lc_with_flag(handle->flags, LC_HANDLE_WATCHED, watched);
  if (watched)
    append_once(state, LC_NEW_WATCHERS, handle->id);
}

void lc_ready_set(lc_state *state, lc_handle *handle, bool ready) {
  handle->flags = lc_with_flag(handle->flags, LC_HANDLE_READY, ready);
  if (ready && handle->flags & LC_HANDLE_REGISTERED)
    append_once(state, LC_READY_LIST, handle->id);
}

void lc_ready_wake_async(lc_state *state) {
  state->at.async_ready = true;
  append_once(state, LC_READY_LIST, LC_READY_ASYNC);
}

void lc_ready_expect_job(lc_state *state) {
  append_once(state, LC_READY_LIST, LC_READY_POOL);
}

bool lc_ready_has_event(const lc_state *state, int32_t id) {
  const int32_t both = LC_HANDLE_WATCHED | LC_HANDLE_READY;
  const lc_handle *handle = lc_look_up(state, LC_HANDLES, id);
  return handle && (handle->flags & both) == both;
}

void lc_ready_register(lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_NEW_WATCHERS); i++) {
    lc_handle *handle = lc_look_up(state, LC_HANDLES, lc_id_at(state, LC_NEW_WATCHERS, i));
    if (handle->flags & LC_HANDLE_WATCHED) {
      handle->flags |= LC_HANDLE_REGISTERED;
      lc_ready_set(state, handle, handle->flags & LC_HANDLE_READY);
    }
  }
  lc_remove(state, LC_NEW_WATCHERS, 0, lc_length(state, LC_NEW_WATCHERS));
}

/* (poll-ready-order) */
lc_places lc_ready_scan(lc_state *state) {
  lc_places places = {-1, -1};
  int kept = 0;
  while (kept < lc_length(state, LC_READY_LIST)) {
    int32_t id = lc_id_at(state, LC_READY_LIST, kept);
    lc_handle *handle = lc_look_up(state, LC_HANDLES, id);
    if (lc_ready_has_event(state, id)) {
      if (handle->flags & LC_HANDLE_HUNG_UP)
        handle->flags |= LC_HANDLE_HANG_UP_SEEN;
      kept++;
      continue;
    }
    /* libuv takes a descriptor from the kernel when an event comes that nobody watches for. */
    if (handle && handle->flags & LC_HANDLE_READY)
      handle->flags &= ~LC_HANDLE_REGISTERED;
    if (id < 0 && places.first < 0)
      places.first = kept;
    if (id == LC_READY_ASYNC)
      places.last = kept;
    lc_remove(state, LC_READY_LIST, kept, 1);
  }
  return (lc_places){places.first < 0 ? kept : places.first, places.last < 0 ? kept : places.last};
}
