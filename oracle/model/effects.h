/* What a step does to the model. */
#ifndef LOOPCHECK_MODEL_EFFECTS_H
#define LOOPCHECK_MODEL_EFFECTS_H

#include "flow.h"

/* Applies the effects of the step that a state waited for, and hands it back to the loop. `queued`
 * says whether the step left anything for a drain. */
void lc_effects_apply(lc_model *model, lc_state *state, const lc_effect *effects, size_t count,
                      bool queued);

#endif
