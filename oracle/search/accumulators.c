#include "accumulators.h"

#include <string.h>

lc_search *lc_accumulators_search(lc_search *real, const lc_target *target) {
  /* A longer output may have been cut short, in the middle of a value. */
  if (target->length >= real->program->setup.pipe_bytes / 2 ||
      !g_utf8_validate_len(target->text, target->length, NULL))
    return NULL;
  lc_search *rewritten = lc_search_again(real);
  rewritten->program->target = g_strndup(target->text, target->length);
  const lc_node *root = lc_graph_step(rewritten->graph, (lc_history){0}, (lc_step){0}, false);
  if (root && root->result.end == LC_END_NONE)
    return rewritten;
  lc_accumulators_free(rewritten);
  return NULL;
}

void lc_accumulators_free(lc_search *rewritten) {
  char *text = (char *)rewritten->program->target;
  lc_search_free_again(rewritten);
  g_free(text);
}

static bool look_alike(const lc_result *a, const lc_result *b) {
  return a->end == b->end && a->exit_code == b->exit_code && a->output_length == b->output_length &&
         memcmp(a->output, b->output, a->output_length) == 0;
}

bool lc_accumulators_confirm(lc_search *rewritten, lc_history *run) {
  lc_graph *graph = rewritten->first->graph;
  g_autofree lc_node **nodes = lc_history_nodes(*run);
  *run = (lc_history){0};
  for (lc_node **node = nodes; *node; node++) {
    lc_graph_pass_alias(graph, run);
    lc_node *next = lc_graph_step(graph, *run, (*node)->step, false);
    if (!next || !look_alike(&next->result, &(*node)->result))
      return false;
    *run = lc_history_then(*run, next);
  }
  return true;
}
