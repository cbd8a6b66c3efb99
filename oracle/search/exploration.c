#include "exploration.h"

#include "../model/loop.h"
#include "beam_search.h"
#include "hill_climbing.h"
#include "waypoint.h"

lc_search *lc_search_again(lc_search *first) {
  lc_search *second = g_new(lc_search, 1);
  lc_program *program = g_memdup2(first->program, sizeof *program);
  *second =
      (lc_search){program, lc_graph_new(program, lc_graph_profile(first->graph), first->plain),
                  .plain = first->plain, .first = first};
  return second;
}

void lc_search_free_again(lc_search *second) {
  lc_profile *profile = lc_graph_profile(second->first->graph);
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++)
    profile->asked[which] |= lc_graph_profile(second->graph)->asked[which];
  lc_waypoint_free(second->waypoint);
  lc_graph_free(second->graph);
  g_free(second->program);
  g_free(second);
}

lc_model lc_search_model(const lc_search *search, lc_bound bound) {
  lc_model model = {lc_graph_profile(search->graph),
                    bound.lag,
                    bound.odd,
                    .mistake = search->program->mistake,
                    .may_start_woken = search->program->setup.lacks_snapshot,
                    .memory_mib = search->program->limits.memory_mib};
  lc_loop_init(&model);
  return model;
}

bool lc_stop_at_first(lc_exploration *self G_GNUC_UNUSED, lc_history run G_GNUC_UNUSED,
                      const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  return false;
}

bool lc_explorer_resume(lc_explorer *explorer, double budget) {
  lc_explorer_wake(explorer, budget);
  switch (explorer->exploration->strategy) {
  case LC_BEAM_SEARCH:
    lc_beam_search(explorer);
    break;
  case LC_HILL_CLIMBING:
    lc_climb_hill(explorer);
    break;
  case LC_DEPTH_FIRST:
    while (lc_explorer_has_more(explorer) && lc_explorer_may_go_on(explorer))
      lc_explorer_step(explorer);
  }
  return lc_explorer_pause(explorer);
}

void lc_explore(lc_search *search, lc_exploration *exploration, double budget) {
  lc_explorer *explorer = lc_explorer_new(search, exploration);
  lc_explorer_resume(explorer, budget);
  lc_explorer_free(explorer);
}
