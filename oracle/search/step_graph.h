/* The graph of everything that a program has been seen to do under one profile. A node is a step,
 * such as one callback, with what it printed and scheduled. Its children are the steps that have
 * been tried next. The engine runs each node once, however many explorations come to it.
 *
 * Nodes form a tree, along which the engine can replay them. Two nodes that leave the program in
 * the same state are merged: the later becomes an alias of the earlier, and shares its children.
 * So n callbacks that commute take 2^n nodes with children and not n!, and a spin is a cycle. */
#ifndef LOOPCHECK_SEARCH_STEP_GRAPH_H
#define LOOPCHECK_SEARCH_STEP_GRAPH_H

#include "../js/engine.h"

/* See compare_variants() in step_graph.c. */
enum { LC_VARIANTS = 2 };

typedef struct lc_node lc_node;

struct lc_node {
  lc_node *parent;
  lc_node *first_child;
  lc_node *next_sibling;
  lc_node *original;   /* Once it has a fingerprint: the first node with that one, maybe itself */
  lc_node *next_alias; /* A list that begins at the original */
  lc_step step;
  lc_result result;
  unsigned mark;
  bool has_checkpoint[LC_VARIANTS];
  bool is_expanded;      /* An exploration has gone on from it, and may yet give it children. */
  bool shows_keep_alive; /* See keep_alive.h. */
};

/* The node that holds this one's children. */
static inline lc_node *lc_node_original(lc_node *node) {
  return node->original ? node->original : node;
}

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

/* Copies data into memory that lasts as long as the graph. */
void *lc_graph_keep(lc_graph *graph, const void *data, size_t size);

/* NULL until the program has been loaded. */
lc_node *lc_graph_root(const lc_graph *graph);

/* The node of a step after `parent`, which is no alias, or of loading the program if that is NULL.
 * It is run unless it is known. `more` says that other steps after `parent` will be asked for.
 * Returns NULL if time runs out. */
lc_node *lc_graph_step(lc_graph *graph, lc_node *parent, lc_step step, bool more);

/* The same if it is known, and otherwise NULL. */
lc_node *lc_graph_find(const lc_node *parent, lc_step step);

/* Takes the node's fingerprint, and makes it an alias if another node has the same. A node that
 * has been expanded is left as it is. */
void lc_graph_merge(lc_graph *graph, lc_node *node);

/* Marks a node, and each node from which it can be reached. */
void lc_graph_mark_ancestors(lc_node *node, unsigned mark);

#endif
