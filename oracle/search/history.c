#include "history.h"

struct lc_passed_alias {
  lc_node *alias;
  uint32_t position; /* Among the steps, counted from 1 */
  const lc_passed_alias *earlier;
};

void lc_history_pass_alias(lc_history *history, lc_graph *graph) {
  if (lc_node_original(history->last) == history->last)
    return;
  lc_passed_alias passed = {history->last, history->length, history->aliases};
  history->aliases = lc_graph_keep(graph, &passed, sizeof passed);
  history->last = history->last->original;
}

lc_node **lc_history_nodes(lc_history history) {
  lc_node **nodes = g_new0(lc_node *, history.length + 1);
  const lc_passed_alias *passed = history.aliases;
  lc_node *node = history.last;
  for (uint32_t position = history.length; position > 0; position--, node = node->parent) {
    if (passed && passed->position == position) {
      node = passed->alias;
      passed = passed->earlier;
    }
    nodes[position - 1] = node;
  }
  return nodes;
}
