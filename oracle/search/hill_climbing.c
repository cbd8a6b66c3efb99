#include "hill_climbing.h"

/* Follows the top branch to the end of one run, and returns how much of the target that matched.
 * The branches that it passed by are left on the frontier. */
static size_t dive(lc_explorer *explorer) {
  size_t reached = 0;
  lc_frontier *frontier = &explorer->frontier;
  lc_target *target = explorer->exploration->target;
  while (frontier->stack->len > 0 && lc_explorer_may_go_on(explorer)) {
    if (explorer->exploration->tries_jobs_first)
      lc_frontier_raise_job(frontier);
    lc_history fork = lc_frontier_top(frontier)->history;
    target->parted_at = 0;
    bool goes_on = lc_explorer_step(explorer);
    reached = MAX(reached, target->parted_at);
    if (!goes_on && !lc_frontier_returns_to(frontier, fork))
      break;
  }
  return reached;
}

static void replace(lc_frontier *old, lc_frontier *new) {
  lc_frontier_clear(old);
  *old = *new;
  *new = lc_frontier_new();
}

/* Tries the other branches of the first fork that the best run passed by. If one does worse than
 * that run did, the fork lies in the part that agrees already, and the rest need not be tried. */
static size_t settle_first_fork(lc_explorer *explorer, lc_frontier *best, size_t reached) {
  lc_frontier fork = lc_frontier_take_first_fork(best);
  size_t before = reached;
  bool is_open = true;
  while (is_open && fork.stack->len > 0 && lc_explorer_may_go_on(explorer)) {
    lc_branch branch = lc_frontier_pop(&fork);
    lc_frontier_push(&explorer->frontier, branch);
    if (branch.ids_after > 0) {
      lc_explorer_step(explorer);
      replace(&fork, &explorer->frontier);
      continue;
    }
    size_t other = dive(explorer);
    is_open = other == before;
    if (other > reached) {
      reached = other;
      replace(best, &explorer->frontier);
    }
    lc_frontier_clear(&explorer->frontier);
    explorer->frontier = lc_frontier_new();
  }
  lc_frontier_clear(&fork);
  return reached;
}

void lc_climb_hill(lc_explorer *explorer) {
  size_t reached = dive(explorer);
  lc_frontier best = lc_frontier_new();
  replace(&best, &explorer->frontier);
  while (best.stack->len > 0 && lc_explorer_may_go_on(explorer))
    reached = settle_first_fork(explorer, &best, reached);
  lc_frontier_clear(&best);
  explorer->is_expanding = false;
  explorer->exploration->left_out = true;
}
