/* Immediates, and the check phase that runs them. */
#ifndef LOOPCHECK_MODEL_CHECK_H
#define LOOPCHECK_MODEL_CHECK_H

#include "flow.h"

void lc_check_phase(lc_model *model, lc_state *state);

void lc_check_set(lc_state *state, int32_t id);
void lc_check_ref(lc_state *state, int32_t id, bool refed);
void lc_check_clear(lc_state *state, int32_t id);

/* A step has thrown, and no listener has run yet. */
void lc_check_threw(lc_state *state);

#endif
