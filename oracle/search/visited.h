/* The states from which an exploration has gone on already. A state of the whole system is a node
 * of the step graph, the output so far, and a state of the model. A run that comes to one again, or
 * to one whose zone an earlier zone includes, can find nothing new. Model checkers for timed
 * automata call this the passed list. */
#ifndef LOOPCHECK_SEARCH_VISITED_H
#define LOOPCHECK_SEARCH_VISITED_H

#include "../model/states.h"
#include "target.h"

typedef struct {
  GHashTable *table;
  size_t bytes;
} lc_visited;

lc_visited lc_visited_new(void);
void lc_visited_clear(lc_visited *visited);

/* Drops from `states`, which are tidied, those that were visited, and records the rest. If the
 * merging gains runs, each of those first grows to its convex hull with the earlier ones. */
void lc_visited_filter(lc_visited *visited, const lc_node *node, lc_progress progress,
                       GPtrArray *states, lc_merging merging);

/* Whether each node that it holds has this mark. */
bool lc_visited_all_marked(const lc_visited *visited, unsigned mark);

#endif
