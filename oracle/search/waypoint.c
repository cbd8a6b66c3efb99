#include "waypoint.h"

enum { STEPS_BETWEEN_WAYPOINTS = 256, WIDTH = 1 };

/* The run may come to a callback that never returns, where another would end. So it gets only this
 * share of the time that is left. */
static const double SHARE_OF_TIME = 0.125;

struct lc_waypoint {
  lc_branch branch;
  lc_bound bound;
};

/* Whether its states are those of legal runs, and need nothing but the bound to go on. */
static bool is_ordinary(const lc_exploration *exploration) {
  return !exploration->merging.gains && !exploration->timed && !exploration->bound.odd;
}

void lc_waypoint_pass(lc_explorer *explorer, const lc_branch *branch) {
  lc_search *search = explorer->search;
  const lc_exploration *exploration = explorer->exploration;
  uint32_t last = search->waypoint ? search->waypoint->branch.history.length : 0;
  if (branch->history.length < last + STEPS_BETWEEN_WAYPOINTS || !exploration->target ||
      !is_ordinary(exploration) || search->plain)
    return;
  if (branch->progress.offset < exploration->target->length / 2)
    return; /* A fresh run without lag would be as quick. */
  lc_waypoint_free(search->waypoint);
  search->waypoint = g_new(struct lc_waypoint, 1);
  *search->waypoint = (struct lc_waypoint){lc_branch_copy(branch), exploration->bound};
}

bool lc_waypoint_leads_to_end(lc_search *search, double budget) {
  g_autofree struct lc_waypoint *from = g_steal_pointer(&search->waypoint);
  if (!from)
    return false;
  /* The first run tried may soon need more lag than the bound. The next is then likely to go on to
   * the end, and a fingerprint at each of its forks would cost far more than its steps. */
  lc_exploration plan = {from->bound, .expects_no_joins = true, .merging = {.width = WIDTH},
                         .found = lc_stop_at_first};
  lc_explorer *explorer = lc_explorer_new(search, &plan);
  from->branch.progress = (lc_progress){0};
  lc_explorer_start_at(explorer, from->branch);
  double deadline = search->program->deadline;
  double now = lc_processor_seconds();
  search->program->deadline = now + (deadline - now) * SHARE_OF_TIME;
  lc_explorer_resume(explorer, budget);
  search->program->deadline = deadline;
  lc_explorer_free(explorer);
  return plan.stopped;
}

void lc_waypoint_free(struct lc_waypoint *self) {
  if (self)
    g_ptr_array_unref(self->branch.states);
  g_free(self);
}
