/* epoll's ready list. A descriptor joins its end on becoming ready, and keeps its place until a
 * poll finds that it no longer is. So one that was just served stays ahead of the others. */
#ifndef LOOPCHECK_MODEL_READY_H
#define LOOPCHECK_MODEL_READY_H

#include "state.h"

/* Members of the list that are not handles. */
enum {
  LC_READY_ASYNC = -1, /* The descriptor that the pool and async handles share */
  LC_READY_POOL = -2,  /* A job may have made that one ready at any time from here on. */
};

void lc_ready_watch(lc_state *state, lc_handle *handle, bool watched);
void lc_ready_set(lc_state *state, lc_handle *handle, bool ready);
void lc_ready_wake_async(lc_state *state);
void lc_ready_expect_job(lc_state *state);

/* Whether an id names a descriptor that is open, watched and ready. */
bool lc_ready_has_event(const lc_state *state, int32_t id);

/* The places among the ready descriptors that the shared one may have. */
typedef struct {
  int first;
  int last;
} lc_places;

/* libuv tells the kernel about new watchers once, at the start of the poll phase. */
void lc_ready_register(lc_state *state);

/* Does what epoll_wait() does to the list, and leaves only ready handles in it. */
lc_places lc_ready_scan(lc_state *state);

#endif
