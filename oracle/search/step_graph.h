/* The graph of everything that a program has been seen to do under one profile. A node is a step,
 * such as one callback, with what it printed and scheduled. Its children are the steps that have
 * been tried next. The engine runs each node once, however many explorations come to it.
 *
 * Nodes form a tree, but two nodes that leave the program in
 * the same state are merged: the later becomes an alias of the earlier, and shares its children.
 * So n callbacks that commute take 2^n nodes with children and not n!, and a spin is a cycle. */
#ifndef LOOPCHECK_SEARCH_STEP_GRAPH_H
#define LOOPCHECK_SEARCH_STEP_GRAPH_H

#include "history.h"

typedef struct lc_graph lc_graph;

/* A `plain` graph remembers no result, and replays each history from its start. */
lc_graph *lc_graph_new(lc_program *program, const lc_profile *profile, bool plain);
void lc_graph_free(lc_graph *graph);

/* Frees the engines, which are made again if they are needed. */
void lc_graph_release_engines(lc_graph *graph);

lc_profile *lc_graph_profile(lc_graph *graph);
size_t lc_graph_bytes(const lc_graph *graph);

/* The work that its engines have done, in the unit of exploration.h. */
double lc_graph_work(const lc_graph *graph);

/* From a timer's id to a node of it, for all explorations to share; see fixed_prints.h. */
GHashTable *lc_graph_fixed_prints(const lc_graph *graph);

/* NULL until the program has been loaded. */
lc_node *lc_graph_root(const lc_graph *graph);

/* Must precede the lengthening of a history whose last node may be an alias. Afterwards `last` is
 * the node whose children come next. */
void lc_graph_pass_alias(lc_graph *graph, lc_history *history);

/* The node of the step after a history, which is run unless it is known. `more` says that other
 * steps after that history will be asked for. Returns NULL if time runs out. */
lc_node *lc_graph_step(lc_graph *graph, lc_history before, lc_step step, bool more);

/* The same if it is known, and otherwise NULL. */
lc_node *lc_graph_find(const lc_node *parent, lc_step step);

/* Takes the fingerprint of a run's last node, and makes that an alias if another node has the same.
 * A node that has been expanded is left as it is. */
void lc_graph_merge(lc_graph *graph, lc_history run);

/* Whether fingerprints have lately been paying their way. */
bool lc_graph_merges_well(const lc_graph *graph);

/* Marks a node, and each node from which it can be reached. */
void lc_graph_mark_ancestors(lc_node *node, unsigned mark);

#endif
