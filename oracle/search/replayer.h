/* Brings an engine to any node of a step graph. It keeps checkpoints at the forks on the way from
 * the root to where the engine is, rewinds to the last that lies above the node, and runs the steps
 * from there again. A depth-first search therefore replays nothing. */
#ifndef LOOPCHECK_SEARCH_REPLAYER_H
#define LOOPCHECK_SEARCH_REPLAYER_H

#include "../js/fingerprint.h"
#include "step_graph.h"

typedef struct lc_replayer lc_replayer;

lc_replayer *lc_replayer_new(lc_program *program, lc_profile *profile, int variant);
void lc_replayer_free(lc_replayer *replayer);

/* Frees the engine and its checkpoints. */
void lc_replayer_release(lc_replayer *replayer);

/* Runs a step after `parent`. If `will_return`, takes a checkpoint of the parent first. */
lc_result lc_replayer_run(lc_replayer *replayer, lc_node *parent, lc_step step, bool will_return);

/* Names the node that was made for the step just run. */
void lc_replayer_arrive(lc_replayer *replayer, lc_node *node);

/* Extends a digest by the fingerprint of the state after a node. Returns false if it cannot. */
bool lc_replayer_fingerprint(lc_replayer *replayer, lc_node *node, lc_digest *digest);

/* What it has done so far, in the unit of exploration.h. */
double lc_replayer_work(const lc_replayer *replayer);

#endif
