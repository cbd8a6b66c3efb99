/* The event loop as a whole: from the effects of one step to every step that can come next. */
#ifndef LOOPCHECK_MODEL_LOOP_H
#define LOOPCHECK_MODEL_LOOP_H

#include "flow.h"

/* The caller has set the members of the model down to `mistake`. */
void lc_loop_init(lc_model *model);
void lc_loop_clear(lc_model *model);

/* Moves one state on a little; those that reach a step go to `model->waiting`. Returns false once
 * no state is left to move. */
bool lc_loop_advance(lc_model *model);

#endif
