#include "least_duration.h"

#include "../model/clock.h"
#include "schedule.h"
#include "undecided_reasons.h"

/* The strategies take turns, as in find_run.c. */
static const double FIRST_TURN_WORK = 50000;
static const double GROWTH = 3;
enum { PATIENCE = 1 << 14 };

/* The least time for the check, if finding the output has used up the rest. */
static const double LAST_SECONDS = 0.2;

/* Follows only the runs of at most `most_ms`, by the model's clock. It takes the convex hull of
 * any two zones, which can only make a run seem shorter. */
static lc_exploration timed(bool odd, double most_ms) {
  return (lc_exploration){
      {LC_CLOCK_HORIZON, odd}, .merging = {.gains = true}, .timed = true, .most_ms = most_ms};
}

typedef struct {
  lc_search *search;
  lc_target target; /* A copy, since an exploration leaves its findings in one */
  double shortest;  /* Of the runs found that give the output */
} measurement;

/* Goes on only with runs that are shorter still. */
static bool keep_shortest(lc_exploration *exploration, lc_history run G_GNUC_UNUSED,
                          const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  measurement *self = exploration->data;
  self->shortest = MIN(self->shortest, exploration->elapsed_ms);
  exploration->most_ms = self->shortest - 1;
  return self->shortest > self->target.took_ms;
}

static lc_exploration measure(measurement *self, lc_exploration exploration, double budget) {
  exploration.target = &self->target;
  exploration.found = keep_shortest;
  exploration.data = self;
  lc_explore(self->search, &exploration, budget);
  return exploration;
}

/* Returns the last exploration. It has stopped if a run is short enough, and is complete if none
 * is. */
static lc_exploration seek_short_run(measurement *self) {
  static const struct {
    bool odd;
    lc_strategy strategy;
  } turns[] = {{false, LC_DEPTH_FIRST}, {true, LC_DEPTH_FIRST}, {false, LC_HILL_CLIMBING}};
  double budget = FIRST_TURN_WORK;
  for (;;) {
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
      lc_exploration exploration = timed(turns[i].odd, self->target.took_ms);
      exploration.strategy = turns[i].strategy;
      exploration.patience = PATIENCE;
      exploration = measure(self, exploration, budget);
      if (exploration.stopped || exploration.limit || (turns[i].odd && !exploration.left_out))
        return exploration;
    }
    budget *= GROWTH;
  }
}

/* It is more than the run took. The exact figure is only for the message. */
static int least_duration(measurement *self) {
  lc_exploration exploration = measure(self, timed(true, self->shortest - 1), FIRST_TURN_WORK);
  return (int)MIN(lc_is_complete(&exploration) ? self->shortest : self->target.took_ms + 1.0,
                  INT32_MAX);
}

void lc_duration_check(lc_search *search, const lc_target *target, lc_history witness,
                       lc_judgement *judgement) {
  measurement self = {search, .shortest = lc_duration_at_least(witness)};
  if (self.shortest <= target->took_ms)
    return;
  self.target = lc_target_like(target);
  lc_program *program = search->program;
  program->deadline = MAX(program->deadline, lc_processor_seconds() + LAST_SECONDS);

  lc_exploration exploration = seek_short_run(&self);
  if (lc_is_complete(&exploration))
    judgement->duration_ms = least_duration(&self);
  else if (!exploration.stopped)
    *judgement = (lc_judgement){
        LC_UNDECIDED, .reason = lc_program_text(program,
                                                "a timer may have fired early: each run found that "
                                                "gives this output takes longer, but %s",
                                                lc_reason_for(search, &exploration))};
  lc_target_clear(&self.target);
}
