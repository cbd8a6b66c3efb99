/* Brings an engine to the end of any history. It keeps a stack of checkpoints at the forks that it
 * has passed, rewinds to the last that lies on the history, and runs the steps from there again. A
 * depth-first search therefore replays nothing. */
#ifndef LOOPCHECK_SEARCH_REPLAYER_H
#define LOOPCHECK_SEARCH_REPLAYER_H

#include "../engine/fingerprint.h"
#include "history.h"

typedef struct lc_replayer lc_replayer;

lc_replayer *lc_replayer_new(lc_program *program, lc_profile *profile, int variant);
void lc_replayer_free(lc_replayer *self);

/* Frees the engine and its checkpoints. */
void lc_replayer_release(lc_replayer *self);

/* Runs a step after a history. If `will_return`, takes a checkpoint first. */
lc_result lc_replayer_run(lc_replayer *self, lc_history before, lc_step step, bool will_return);

/* Names the node that was made for the step just run. */
void lc_replayer_arrive(lc_replayer *self, lc_node *node);

/* Extends a digest by the fingerprint of the state after a run. Returns false if it cannot. */
bool lc_replayer_fingerprint(lc_replayer *self, lc_history run, lc_digest *digest);

/* If the engine is at a node that has just become an alias, it is now at the original. */
void lc_replayer_rename(lc_replayer *self, lc_node *alias);

/* What it has done so far, in the unit of exploration.h. */
double lc_replayer_work(const lc_replayer *self);

#endif
