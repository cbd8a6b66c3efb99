#include "route.h"

#include "../model/clock.h"
#include "../model/effects.h"
#include "../model/loop.h"
#include "../model/states.h"

#include <math.h>

/* How far a run is followed after its history ends. It may spin for ever. */
enum { MOST_FURTHER_STEPS = 20000 };

static bool has_time(const lc_search *search) {
  return lc_processor_seconds() < search->program->deadline;
}

static lc_step step_of(const GPtrArray *states, guint index) {
  return ((const lc_state *)states->pdata[index])->step;
}

static bool is_same_step(lc_step a, lc_step b) {
  return a.kind == b.kind && a.id == b.id;
}

static bool is_more_direct(const lc_state *a, const lc_state *b) {
  if (a->passed.timer_phases != b->passed.timer_phases)
    return a->passed.timer_phases < b->passed.timer_phases;
  return a->passed.alarm_too_soon < b->passed.alarm_too_soon;
}

/* Drops the states that wait for another step. Returns the one that came most directly, if any. */
static const lc_state *keep_waiting_for(GPtrArray *waiting, lc_step step) {
  const lc_state *best = NULL;
  for (guint i = waiting->len; i-- > 0;) {
    const lc_state *state = waiting->pdata[i];
    if (!is_same_step(state->step, step))
      g_ptr_array_remove_index_fast(waiting, i);
    else if (!best || is_more_direct(state, best))
      best = state;
  }
  return best;
}

/* Takes the node's step, and moves on to those that can follow. Returns false if it cannot come. */
static bool take(const lc_search *search, lc_model *model, const lc_node *node, GArray *route) {
  const lc_state *best = keep_waiting_for(model->waiting, node->step);
  if (!best)
    return false;
  long before = route->len ? g_array_index(route, lc_stop, route->len - 1).iteration : 0;
  lc_stop stop = {node, (lc_phase)best->at.phase, before + best->passed.timer_phases,
                  best->passed.alarm_too_soon};
  g_array_append_val(route, stop);

  const lc_result *result = &node->result;
  while (result->end == LC_END_NONE && model->waiting->len > 0) {
    lc_state *state = lc_states_take(model->waiting);
    state->passed.timer_phases = 0;
    state->passed.alarm_too_soon = false;
    lc_effects_apply(model, state, result->effects, result->effect_count, result->queued);
  }
  for (unsigned moves = 1; lc_loop_advance(model); moves++)
    if (moves % 1024 == 0 && !has_time(search))
      return false;
  return true;
}

/* Steps are numbered so that the least brings a waiting program to its end soonest. */
static lc_step least_step(const GPtrArray *waiting) {
  lc_step least = step_of(waiting, 0);
  for (guint i = 1; i < waiting->len; i++) {
    lc_step step = step_of(waiting, i);
    if (step.kind != least.kind ? step.kind < least.kind : step.id < least.id)
      least = step;
  }
  return least;
}

static void go_on(lc_search *search, lc_model *model, lc_node *node, GArray *route) {
  for (int taken = 0; taken < MOST_FURTHER_STEPS && has_time(search); taken++) {
    if (node->result.end != LC_END_NONE || model->waiting->len == 0)
      return;
    node = lc_trie_step(search->trie, node, least_step(model->waiting), false);
    if (!node || node->result.end == LC_END_UNDECIDED || !take(search, model, node, route))
      return;
  }
}

static bool is_step_of(void *node, lc_step step) {
  return !node || is_same_step(((const lc_node *)node)->step, step);
}

static GArray *route_within(lc_search *search, const GPtrArray *history, lc_bound bound) {
  lc_model model = {lc_trie_profile(search->trie), bound.lag, bound.odd,
                    .mistake = search->program->mistake, .wants = is_step_of};
  lc_loop_init(&model);
  g_ptr_array_add(model.waiting, lc_clock_start(bound.lag));
  GArray *route = g_array_new(FALSE, FALSE, sizeof(lc_stop));
  guint left = history->len;
  for (; left > 0; left--) {
    model.search = left > 1 ? history->pdata[left - 2] : NULL;
    if (!take(search, &model, history->pdata[left - 1], route))
      break;
  }
  if (left == 0)
    go_on(search, &model, history->pdata[0], route);
  else
    g_clear_pointer(&route, g_array_unref);
  lc_loop_clear(&model);
  return route;
}

GArray *lc_route_find(lc_search *search, lc_witness witness, int calm_lag_ms) {
  g_autoptr(GPtrArray) history = g_ptr_array_new(); /* Last step first */
  for (lc_node *node = witness.last; node; node = node->parent)
    g_ptr_array_add(history, node);
  const lc_bound bounds[] = {
      witness.bound, {1, false}, {calm_lag_ms, false}, {INFINITY, false}, {INFINITY, true}};
  GArray *route = NULL;
  for (size_t i = 0; !route && i < G_N_ELEMENTS(bounds) && has_time(search); i++)
    route = route_within(search, history, bounds[i]);
  return route;
}
