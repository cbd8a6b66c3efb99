/* Joins runs into a tree, in which a beginning that they share stands once. */
#ifndef LOOPCHECK_HARNESS_EXPLAIN_TREE_H
#define LOOPCHECK_HARNESS_EXPLAIN_TREE_H

#include "harness/explain/run.h"

/* `runs` holds at least one lc_timeline, and `outcomes` an object with "lag_ms" for each. A branch
 * is {if?, lag_ms, rows} with either "branches" or "outcome", which counts from 1. It has at most
 * about `max_rows` rows. */
json_t *tree_of(const GPtrArray *runs, const json_t *outcomes, size_t max_rows);

#endif
