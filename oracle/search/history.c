#include "history.h"

lc_node *lc_history_pop(lc_history *history) {
  lc_node *node = history->last;
  if (history->aliases && history->aliases->position == history->length) {
    node = history->aliases->alias;
    history->aliases = history->aliases->earlier;
  }
  history->last = node->parent;
  history->length--;
  return node;
}

lc_node **lc_history_nodes(lc_history history) {
  lc_node **nodes = g_new0(lc_node *, history.length + 1);
  for (uint32_t i = history.length; i-- > 0;)
    nodes[i] = lc_history_pop(&history);
  return nodes;
}
