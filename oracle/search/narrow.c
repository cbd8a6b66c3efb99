#include "narrow.h"

#include "../model/clock.h"

enum { WIDTH = 6 };

static int compare_room(const void *a, const void *b) {
  double x = (*(lc_state *const *)a)->room;
  double y = (*(lc_state *const *)b)->room;
  return (x > y) - (x < y);
}

/* Leaves the roomier half of the top branch on top of the other. */
static void halve(lc_branches *branches) {
  lc_branch rest = lc_branches_pop(branches);
  for (guint i = 0; i < rest.states->len; i++) {
    lc_state *state = rest.states->pdata[i];
    lc_clock_tidy(state);
    state->room = lc_zone_room(&state->zone);
  }
  g_ptr_array_sort(rest.states, compare_room);
  rest.is_unproven = true;
  lc_branch best = rest;
  best.states = lc_states_new();
  while (best.states->len < rest.states->len)
    g_ptr_array_add(best.states, lc_states_take(rest.states));
  lc_branches_push(branches, rest);
  lc_branches_push(branches, best);
}

/* Whether a run from the hull of a branch's states may match more than `offset` bytes. */
static bool may_get_past(lc_walk *walk, const lc_branch *branch, size_t offset) {
  const lc_target *target = walk->pass->target;
  lc_target scratch;
  lc_target_init(&scratch, target->text, target->length, target->exit_code);
  lc_pass pass = {walk->pass->bound,
                  &scratch,
                  walk->pass->mark,
                  .merging = {.gains = true},
                  .seconds = walk->pass->seconds,
                  .found = lc_pass_stop};
  lc_walk ahead;
  lc_walk_begin(&ahead, walk->search, &pass);
  g_ptr_array_unref(lc_branches_pop(&ahead.branches).states);
  lc_branches_push(&ahead.branches, lc_branch_copy(branch));
  ahead.started = walk->started;
  while (ahead.branches.stack->len > 0 && ahead.progress.offset <= offset &&
         !lc_walk_is_over(&ahead))
    lc_walk_step(&ahead);
  bool got_past = ahead.progress.offset > offset;
  lc_walk_end(&ahead);
  lc_target_clear(&scratch);
  return got_past || !lc_pass_is_whole(&pass);
}

void lc_narrow(lc_walk *walk) {
  lc_branches *branches = &walk->branches;
  size_t furthest = 0;
  while (branches->stack->len > 0 && !lc_walk_is_over(walk)) {
    const lc_branch *top = lc_branches_at(branches, branches->stack->len - 1);
    if (top->is_unproven && top->progress.offset < furthest && !may_get_past(walk, top, furthest))
      g_ptr_array_unref(lc_branches_pop(branches).states);
    else if (top->states->len > WIDTH)
      halve(branches);
    else
      lc_walk_step(walk);
    furthest = MAX(furthest, walk->progress.offset);
  }
}
