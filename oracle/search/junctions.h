/* The least duration of an outcome, when runs have merged. A run that joins another is not followed
 * further, but may have been the quicker. So a listing records each arrival at a place where runs
 * can join, and afterwards finds the earliest schedule (schedule.h) there over all of them. Where
 * arrivals differ in which timers are due earlier, the result is a lower bound. */
#ifndef LOOPCHECK_SEARCH_JUNCTIONS_H
#define LOOPCHECK_SEARCH_JUNCTIONS_H

#include "target.h"

typedef struct lc_junction lc_junction;

/* A set of junctions, for g_hash_table_unref(). */
GHashTable *lc_junctions_new(void);

/* Records that a run has come to `last`, with no junction since `from`, which is NULL at its start.
 * Returns the junction there. */
lc_junction *lc_junctions_arrive(GHashTable *junctions, lc_junction *from, lc_node *last,
                                 lc_progress progress);

/* No run that arrives takes less. There may be no more arrivals after this is asked. */
double lc_junction_duration(lc_junction *junction);

#endif
