/* The nodes of a step graph (step_graph.h), and paths through them. */
#ifndef LOOPCHECK_SEARCH_HISTORY_H
#define LOOPCHECK_SEARCH_HISTORY_H

#include "../engine/engine.h"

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

typedef struct lc_passed_alias {
  lc_node *alias;
  uint32_t position; /* Among the steps, counted from 1 */
  const struct lc_passed_alias *earlier;
} lc_passed_alias;

/* One run's sequence of steps. In a tree its last node would name it, but several histories lead to
 * a merged node, so it also lists the aliases that it passed through. It stays valid as long as the
 * graph does. With every member zero, it has no steps. */
typedef struct {
  lc_node *last;
  const lc_passed_alias *aliases;
  uint32_t length;
} lc_history;

static inline lc_history lc_history_then(lc_history history, lc_node *next) {
  return (lc_history){next, history.aliases, history.length + 1};
}

/* Takes the last step off a history, and returns its node. */
lc_node *lc_history_pop(lc_history *history);

/* An array of its nodes, first to last and then NULL, for g_free(). */
lc_node **lc_history_nodes(lc_history history);

#endif
