#include "replay.h"

#include "../model/effects.h"

static bool is_step_of(void *node, lc_step step) {
  return !node || lc_is_same_step(((const lc_node *)node)->step, step);
}

lc_model lc_replay_model(const lc_search *search, lc_bound bound) {
  lc_model model = lc_search_model(search, bound);
  model.wants = is_step_of;
  return model;
}

void lc_replay_step(lc_model *model, GPtrArray *states, const lc_node *node, const lc_node *next) {
  const lc_result *result = &node->result;
  model->search = (void *)next;
  while (states->len > 0) {
    lc_state *state = lc_states_take(states);
    state->passed.alarm_too_soon = false;
    lc_effects_apply(model, state, result->effects, result->effect_count, result->queued);
  }
}

bool lc_replay_keep(GPtrArray *waiting, lc_step step) {
  for (guint i = waiting->len; i-- > 0;)
    if (!lc_is_same_step(((const lc_state *)waiting->pdata[i])->step, step))
      g_ptr_array_remove_index_fast(waiting, i);
  return waiting->len > 0;
}
