/* The timers phase. */
#ifndef LOOPCHECK_MODEL_TIMERS_H
#define LOOPCHECK_MODEL_TIMERS_H

#include "flow.h"

void lc_timers_phase(lc_model *model, lc_state *state);

/* Puts back the interval whose callback has just ended. The second state is NULL unless it can
 * go two ways. */
lc_state *lc_timers_repeat(lc_model *model, lc_state *state, const lc_effect *effect);

#endif
