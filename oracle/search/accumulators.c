#include "accumulators.h"

/* Takes the same steps in the real program. Returns a history with none if time runs out. */
static lc_history repeat(lc_graph *graph, lc_history rewritten) {
  g_autofree lc_node **nodes = lc_history_nodes(rewritten);
  lc_history real = {0};
  for (lc_node **node = nodes; *node; node++) {
    lc_graph_pass_alias(graph, &real);
    lc_node *next = lc_graph_step(graph, real, (*node)->step, false);
    if (!next || next->result.end != (*node)->result.end)
      return (lc_history){0};
    real = lc_history_then(real, next);
  }
  return real;
}

lc_judgement lc_judge_accumulators(lc_search *search, const lc_target *target, int calm_lag_ms,
                                   lc_witness *witness) {
  lc_judgement judgement = {.answer = LC_UNDECIDED};
  /* A longer output may have been cut short, in the middle of a value. */
  if (search->program->target || target->length >= search->program->setup.pipe_bytes / 2 ||
      !g_utf8_validate_len(target->text, target->length, NULL))
    return judgement;
  g_autofree char *text = g_strndup(target->text, target->length);
  lc_search *second = lc_search_again(search);
  second->program->target = text;
  const lc_node *root = lc_graph_step(second->graph, (lc_history){0}, (lc_step){0}, false);
  lc_target scratch = lc_target_like(target);
  if (root && root->result.end == LC_END_NONE)
    judgement = lc_judge(second, &scratch, calm_lag_ms, witness);
  lc_graph_release_engines(second->graph);
  if (judgement.answer == LC_ALLOWED && !(witness->run = repeat(search->graph, witness->run)).last)
    judgement.answer = LC_UNDECIDED;
  search->program->leftover = second->program->leftover;
  lc_target_clear(&scratch);
  lc_search_free_again(second);
  return judgement;
}
