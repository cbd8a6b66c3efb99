/* One run's sequence of steps. In a tree its last node would name it, but several histories lead to
 * a merged node, so it also lists the aliases that it passed through. */
#ifndef LOOPCHECK_SEARCH_HISTORY_H
#define LOOPCHECK_SEARCH_HISTORY_H

#include "step_graph.h"

typedef struct lc_passed_alias lc_passed_alias;

/* It stays valid as long as the graph does. With every member zero, it has no steps. */
typedef struct {
  lc_node *last;
  const lc_passed_alias *aliases;
  uint32_t length;
} lc_history;

/* Must precede the lengthening of a history whose last node may be an alias. Afterwards `last` is
 * the node whose children come next. */
void lc_history_pass_alias(lc_history *history, lc_graph *graph);

static inline lc_history lc_history_then(lc_history history, lc_node *next) {
  return (lc_history){next, history.aliases, history.length + 1};
}

/* An array of its nodes, first to last and then NULL, for g_free(). */
lc_node **lc_history_nodes(lc_history history);

#endif
