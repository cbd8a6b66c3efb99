/* The thread pool. A job may finish in any poll that begins after it was submitted, and jobs may
 * finish in any order. */
#ifndef LOOPCHECK_MODEL_POOL_H
#define LOOPCHECK_MODEL_POOL_H

#include "flow.h"

void lc_pool_submit(lc_state *state, int32_t id, int32_t trips);

/* Whether a job in flight has trips that end, and so wake poll and drain, with no callback. */
bool lc_pool_has_hidden_trips(const lc_state *state);

/* Lets every job in flight end a trip in this poll. */
void lc_pool_open(lc_state *state);

/* Calls back, in a copy of the state, each job that may finish now. */
void lc_pool_suppose_finished(lc_model *model, const lc_state *state, int point);

/* No more jobs finish in this poll. Returns whether one of them ended a hidden trip. */
bool lc_pool_close(lc_state *state);

#endif
