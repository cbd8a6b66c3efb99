#include "beam_search.h"

#include "../model/clock.h"

enum { WIDTH = 6 };

static int compare_room(const void *a, const void *b) {
  double x = (*(lc_state *const *)a)->room;
  double y = (*(lc_state *const *)b)->room;
  return (x > y) - (x < y);
}

/* Splits the top branch, and leaves the half with the larger zones on top. */
static void halve(lc_frontier *frontier) {
  lc_branch rest = lc_frontier_pop(frontier);
  for (guint i = 0; i < rest.states->len; i++) {
    lc_state *state = rest.states->pdata[i];
    lc_clock_tidy(state);
    state->room = lc_state_room(state);
  }
  g_ptr_array_sort(rest.states, compare_room);
  rest.is_set_aside = true;
  lc_branch best = rest;
  best.states = lc_states_new();
  while (best.states->len < rest.states->len)
    g_ptr_array_add(best.states, lc_states_take(rest.states));
  lc_frontier_push(frontier, rest);
  lc_frontier_push(frontier, best);
}

/* Whether a run from the hull of a branch's zones may match more of the target than any has. */
static bool may_get_further(lc_explorer *explorer, const lc_branch *branch) {
  const lc_exploration *exact = explorer->exploration;
  lc_target scratch = lc_target_like(exact->target);
  lc_exploration hull = {exact->bound, &scratch, exact->mark, .merging = {.gains = true},
                         .found = lc_stop_at_first};
  lc_explorer *ahead = lc_explorer_new(explorer->search, &hull);
  lc_explorer_start_at(ahead, lc_branch_copy(branch));
  lc_explorer_wake(ahead, explorer->allowance);
  while (lc_explorer_has_more(ahead) && ahead->furthest <= explorer->furthest &&
         lc_explorer_may_go_on(ahead))
    lc_explorer_step(ahead);
  bool got_further = ahead->furthest > explorer->furthest;
  explorer->engine_work = ahead->engine_work;
  lc_explorer_free(ahead);
  lc_explorer_spend(explorer, hull.work);
  lc_target_clear(&scratch);
  return got_further || !lc_is_complete(&hull);
}

void lc_beam_search(lc_explorer *explorer) {
  lc_frontier *frontier = &explorer->frontier;
  while (lc_explorer_has_more(explorer) && lc_explorer_may_go_on(explorer)) {
    const lc_branch *top = explorer->is_expanding ? NULL : lc_frontier_top(frontier);
    if (top && top->is_set_aside && top->progress.offset < explorer->furthest &&
        !may_get_further(explorer, top))
      g_ptr_array_unref(lc_frontier_pop(frontier).states);
    else if (top && top->states->len > WIDTH && top->ids_after == 0)
      halve(frontier);
    else
      lc_explorer_step(explorer);
  }
}
