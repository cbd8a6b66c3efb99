/* Puts into words what decides between runs that have been alike so far. */
#ifndef LOOPCHECK_HARNESS_EXPLAIN_FORKS_H
#define LOOPCHECK_HARNESS_EXPLAIN_FORKS_H

#include "harness/explain/run.h"

/* `ways` holds an array of lc_timeline for each way on, and they part at the callback `index`.
 * Returns the condition for one of them, to follow the word "if". */
json_t *fork_condition(const GPtrArray *ways, guint way, size_t index);

#endif
