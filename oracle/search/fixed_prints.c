#include "fixed_prints.h"

/* An id names one of the script's timers only until a callback sets another. */
void lc_fixed_prints_update(lc_branch *branch) {
  const lc_node *node = branch->history.last;
  const lc_result *result = &node->result;
  bool is_script = node->step.kind == LC_STEP_MAIN;
  for (uint32_t i = 0; (is_script || branch->prints_are_fixed) && i < result->effect_count; i++) {
    if (is_script)
      branch->prints_are_fixed |= result->effects[i].kind == LC_EFFECT_STATELESS;
    else
      branch->prints_are_fixed &= result->effects[i].kind != LC_EFFECT_TIMER_SET;
  }
  branch->prints_are_fixed &= !result->varied && !result->doubt && !result->guess;
}

static GHashTable *known_to(const lc_explorer *explorer) {
  return lc_graph_fixed_prints(explorer->search->graph);
}

void lc_fixed_prints_learn(lc_explorer *explorer, const lc_branch *branch, lc_node *node) {
  const lc_result *result = &node->result;
  if (branch->prints_are_fixed && node->step.kind == LC_STEP_TIMER && result->end == LC_END_NONE &&
      result->effect_count == 0 && result->questions == 0 && !result->varied && !result->doubt)
    g_hash_table_insert(known_to(explorer), GINT_TO_POINTER(node->step.id), node);
}

bool lc_fixed_prints_rule_out(lc_explorer *explorer, const lc_branch *branch, lc_step step) {
  if (!branch->prints_are_fixed || step.kind != LC_STEP_TIMER || !explorer->exploration->target)
    return false;
  const lc_node *earlier = g_hash_table_lookup(known_to(explorer), GINT_TO_POINTER(step.id));
  lc_progress progress = branch->progress;
  return earlier && !lc_explorer_follow(explorer, branch->history, &earlier->result, &progress);
}
