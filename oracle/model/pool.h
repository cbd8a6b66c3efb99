/* Work that is done off the main thread: by libuv's thread pool, or for some file calls by the
 * kernel's io_uring. A job may finish in any poll that begins after it was submitted. The pool's
 * threads take jobs first in, first out, and jobs that are running together finish in any order. */
#ifndef LOOPCHECK_MODEL_POOL_H
#define LOOPCHECK_MODEL_POOL_H

#include "flow.h"

/* Where a trip is made. Each reports through a descriptor of its own. */
typedef enum { LC_LANE_POOL, LC_LANE_RING, LC_LANE_COUNT } lc_lane;

void lc_pool_submit(lc_state *state, const lc_effect *effect);

/* Whether a job is in flight that is no task of V8's. */
bool lc_pool_holds_loop(const lc_state *state);

/* The index of one that is, or -1. */
int lc_pool_first_task(const lc_state *state);

/* Whether a job in flight has trips that end, and so wake poll and drain, with no callback. */
bool lc_pool_has_hidden_trips(const lc_state *state);

/* Lets every job in flight end a trip in this poll's turn of a lane. */
void lc_pool_open(lc_state *state, lc_lane lane);

/* Whether any job may end a trip in that turn; and whether one may do so with no callback. */
bool lc_pool_may_end_trip(const lc_state *state, lc_lane lane);
bool lc_pool_may_end_hidden_trip(const lc_state *state, lc_lane lane);

/* Calls back, in a copy of the state, each job that may finish now. */
void lc_pool_suppose_finished(lc_model *model, const lc_state *state, lc_lane lane, int point);

/* The lane's turn is over. Returns whether a job ended a hidden trip in it. */
bool lc_pool_close(lc_state *state, lc_lane lane);

#endif
