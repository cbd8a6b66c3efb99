/* libuv's handles, and the two phases that only serve their queues: pending and close. */
#ifndef LOOPCHECK_MODEL_HANDLES_H
#define LOOPCHECK_MODEL_HANDLES_H

#include "flow.h"

/* Applies one of the LC_EFFECT_HANDLE_ effects. */
void lc_handles_apply(lc_state *state, const lc_effect *effect);

/* Whether a ref'd timer, immediate or active handle, or a request, keeps the loop going. */
bool lc_handles_hold_loop(const lc_state *state);

/* Whether a handle waits for the pending or the close phase. */
bool lc_handles_have_work(const lc_state *state);

/* Whether a loop that nothing holds would still run something, if it went on. */
bool lc_handles_linger(const lc_state *state);

/* Runs up to `passes` passes of the pending queue. */
void lc_pending_phase(lc_model *model, lc_state *state, int passes);

void lc_close_phase(lc_model *model, lc_state *state);

#endif
