#include "climb.h"

/* Follows the top branch to the end of one run, and returns how far that agreed with the target.
 * The branches that it passed by are left on the stack. */
static size_t dive(lc_walk *walk) {
  size_t reached = 0;
  lc_branches *branches = &walk->branches;
  while (branches->stack->len > 0 && !lc_walk_is_over(walk)) {
    const lc_node *fork = lc_branches_at(branches, branches->stack->len - 1)->parent;
    walk->pass->target->parted_at = 0;
    bool goes_on = lc_walk_step(walk);
    reached = MAX(reached, walk->pass->target->parted_at);
    if (!goes_on && !lc_branches_return_to(branches, fork))
      break;
  }
  return reached;
}

static void replace(lc_branches *old, lc_branches *new) {
  lc_branches_clear(old);
  *old = *new;
  *new = lc_branches_new();
}

/* Tries the other branches of the first fork on the best run. One that does worse than that run
 * did shows that the fork lies in the part which already agrees. */
static size_t settle_first_fork(lc_walk *walk, lc_branches *best, size_t reached) {
  lc_branches fork = lc_branches_take_first_fork(best);
  size_t before = reached;
  for (bool is_open = true; is_open && fork.stack->len > 0 && !lc_walk_is_over(walk);) {
    lc_branches_push(&walk->branches, lc_branches_pop(&fork));
    size_t other = dive(walk);
    is_open = other == before;
    if (other > reached) {
      reached = other;
      replace(best, &walk->branches);
    }
    lc_branches_clear(&walk->branches);
    walk->branches = lc_branches_new();
  }
  lc_branches_clear(&fork);
  return reached;
}

void lc_climb(lc_walk *walk) {
  size_t reached = dive(walk);
  lc_branches best = lc_branches_new();
  replace(&best, &walk->branches);
  while (best.stack->len > 0 && !lc_walk_is_over(walk))
    reached = settle_first_fork(walk, &best, reached);
  lc_branches_clear(&best);
  walk->pass->starved = true;
}
