/* Works out the steps that can follow the one which an explorer has just taken, and pushes a branch
 * for each. */
#ifndef LOOPCHECK_SEARCH_SUCCESSORS_H
#define LOOPCHECK_SEARCH_SUCCESSORS_H

#include "explorer.h"

/* The explorer's model must hold the states after that step. */
void lc_successors_begin(lc_explorer *self);

/* Moves the model until each of its states waits for a step. Returns false if none does, or if the
 * budget runs out first. It can then be called again. */
bool lc_successors_find(lc_explorer *self);

/* For the model's `wants` and `drain_is_inert`. */
bool lc_successors_wants(void *explorer, lc_step step);
bool lc_successors_drain_is_inert(void *explorer);

#endif
