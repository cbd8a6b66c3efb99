/* An exploration in progress, as its strategy sees it. Its one move takes the top branch of the
 * frontier, runs that step, lets the model work out which steps can follow, and pushes those. */
#ifndef LOOPCHECK_SEARCH_EXPLORER_H
#define LOOPCHECK_SEARCH_EXPLORER_H

#include "exploration.h"
#include "frontier.h"
#include "visited.h"

struct lc_explorer {
  lc_search *search;
  lc_exploration *exploration;
  lc_model model;
  lc_frontier frontier;
  lc_visited visited;
  GString *output; /* Without a target, that of the run being followed */
  GPtrArray *ends; /* Without a target, the nodes at which runs have ended */
  size_t furthest; /* The most that a run has matched of the target */

  /* The run whose next steps the model is working out. That can take more than one instalment.
   * See successors.h. */
  lc_branch current;
  bool is_expanding;
  GArray *effects; /* Those of its last step, if some are omitted */
  double move_work;
  GPtrArray
      *wide_fork;  /* If so many steps can come next that some may be put off: the states before */
  int32_t last_id; /* Those with a higher id are put off. */
  bool has_put_off;
  bool had_rivals; /* Several steps were tried ahead last time, so a checkpoint is likely to pay. */

  /* For budget.c */
  double allowance;
  double engine_work;
  double checked_at;
  bool has_waited;
  bool is_too_large;
  size_t held_bytes;
};

/* Has a new explorer begin with this branch, and not at the start of the program. */
void lc_explorer_start_at(lc_explorer *self, lc_branch branch);

/* Begins and ends an instalment. The second returns whether there is more to do. */
void lc_explorer_wake(lc_explorer *self, double budget);
bool lc_explorer_pause(lc_explorer *self);

static inline bool lc_explorer_has_more(const lc_explorer *self) {
  return self->is_expanding || self->frontier.stack->len > 0;
}

/* Notes why a run could not be followed to its end. `reason` may be NULL. */
static inline void lc_explorer_doubt(lc_explorer *self, const char *reason) {
  if (!self->exploration->undecided)
    self->exploration->undecided = reason;
}

/* Moves `progress` past what a step printed, which is the run's last or its next.
 * Returns whether the run goes on. */
bool lc_explorer_follow(lc_explorer *self, lc_history run, const lc_result *result,
                        lc_progress *progress);

#define LC_WORK_PER_STATE_BYTE (1.0 / 8192)

/* Counts work against the budget. */
void lc_explorer_spend(lc_explorer *self, double work);

/* False if it has been stopped, has spent its budget, or has reached a limit. */
bool lc_explorer_may_go_on(lc_explorer *self);

/* Makes the move, or goes on with one that was paused. Returns whether the run has a next step. */
bool lc_explorer_step(lc_explorer *self);

#endif
