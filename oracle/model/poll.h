/* The poll phase. */
#ifndef LOOPCHECK_MODEL_POLL_H
#define LOOPCHECK_MODEL_POLL_H

#include "flow.h"

void lc_poll_phase(lc_model *model, lc_state *state);

#endif
