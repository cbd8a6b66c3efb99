#include "route.h"

#include "../model/clock.h"
#include "course.h"
#include "replay.h"

#include <math.h>

/* How far a run is followed after its history ends. It may spin for ever. */
enum { MOST_FURTHER_STEPS = 20000 };

static lc_step step_of(const GPtrArray *states, guint index) {
  return ((const lc_state *)states->pdata[index])->step;
}

/* Takes the node's step, and moves on to those that can follow. Returns false if it cannot come. */
static bool take(const lc_search *search, lc_model *model, const lc_node *node,
                 const lc_node *next) {
  if (!lc_replay_keep(model->waiting, node->step))
    return false;
  if (node->result.end == LC_END_NONE)
    lc_replay_step(model, model->waiting, node, next);
  for (unsigned moves = 1; lc_loop_advance(model); moves++)
    if (moves % 1024 == 0 && !lc_replay_has_time(search))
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

static void go_on(lc_search *search, lc_model *model, lc_history run, GArray *route) {
  for (int taken = 0; taken < MOST_FURTHER_STEPS && lc_replay_has_time(search); taken++) {
    if (run.last->result.end != LC_END_NONE || model->waiting->len == 0)
      return;
    lc_graph_pass_alias(search->graph, &run);
    lc_node *node = lc_graph_step(search->graph, run, least_step(model->waiting), false);
    if (!node || node->result.end == LC_END_UNDECIDED || !take(search, model, node, NULL))
      return;
    g_array_append_val(route, (lc_stop){.node = node});
    run = lc_history_then(run, node);
  }
}

/* Returns whether the bound allows the route, which is that of `run`, and if so goes on with it. */
static bool complete(lc_search *search, lc_bound bound, GArray *route, lc_history run) {
  lc_model model = lc_replay_model(search, bound);
  g_ptr_array_add(model.waiting, lc_clock_start(bound.lag));
  bool is_allowed = true;
  for (guint i = 0; is_allowed && i < route->len; i++) {
    const lc_stop *stop = &g_array_index(route, lc_stop, i);
    is_allowed = take(search, &model, stop->node, i + 1 < route->len ? stop[1].node : NULL);
  }
  if (is_allowed)
    go_on(search, &model, run, route);
  lc_loop_clear(&model);
  return is_allowed;
}

GArray *lc_route_find(lc_search *search, lc_witness witness, int calm_lag_ms) {
  g_autoptr(GArray) route = g_array_new(FALSE, TRUE, sizeof(lc_stop));
  g_autofree lc_node **nodes = lc_history_nodes(witness.run);
  for (lc_node **node = nodes; *node; node++)
    g_array_append_val(route, (lc_stop){.node = *node});
  const lc_bound bounds[] = {
      witness.bound, {1, false}, {calm_lag_ms, false}, {INFINITY, false}, {INFINITY, true}};
  for (size_t i = 0; i < G_N_ELEMENTS(bounds) && lc_replay_has_time(search); i++)
    if (complete(search, bounds[i], route, witness.run))
      return lc_course_set(search, bounds[i], route) ? g_steal_pointer(&route) : NULL;
  return NULL;
}
