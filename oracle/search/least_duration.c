#include "least_duration.h"

#include "../model/clock.h"
#include "undecided_reasons.h"

/* The strategies take turns, as in find_run.c. */
static const double FIRST_TURN_WORK = 50000;
static const double GROWTH = 3;
enum { PATIENCE = 1 << 14 };

/* The least time for the check, if finding the output has used up the rest. */
static const double LAST_SECONDS = 0.2;

/* A history, replayed with every step as early as its own timer lets it be. */
typedef struct {
  double now;
  double wait_start;
  GArray *due; /* Of double, by a timer's id */
} schedule;

static double *due_of(schedule *self, int32_t id) {
  if ((guint)id >= self->due->len)
    g_array_set_size(self->due, (guint)id + 1);
  return &g_array_index(self->due, double, id);
}

/* A timer that was chosen before a drain runs even if the drain refreshes it. */
static bool is_lost_refresh(const lc_node *node, const lc_node *next, uint32_t index) {
  const lc_effect *set = &node->result.effects[index];
  return node->step.kind == LC_STEP_DRAIN && next && next->step.kind == LC_STEP_TIMER &&
         next->step.id == set->id && index > 0 && set[-1].kind == LC_EFFECT_TIMER_UNLINK;
}

static void schedule_step(schedule *self, const lc_node *node, const lc_node *next) {
  if (node->step.kind == LC_STEP_TIMER)
    self->now = MAX(self->now, *due_of(self, node->step.id));
  double began = self->now;
  for (uint32_t i = 0; i < node->result.effect_count; i++) {
    lc_effect effect = node->result.effects[i];
    if (effect.kind == LC_EFFECT_WAIT_BEGIN)
      self->wait_start = self->now;
    else if (effect.kind == LC_EFFECT_WAIT && effect.flags & LC_WAIT_BLOCKS)
      self->now = MAX(self->now, self->wait_start + effect.value - 1); /* As lc_clock_wait() does */
    else if (effect.kind == LC_EFFECT_TIMER_REPEAT)
      *due_of(self, effect.id) = began + effect.value;
    else if (effect.kind == LC_EFFECT_TIMER_SET && !is_lost_refresh(node, next, i))
      *due_of(self, effect.id) = self->now + effect.value;
  }
}

double lc_duration_at_least(lc_history run) {
  g_autofree lc_node **nodes = lc_history_nodes(run);
  g_autoptr(GArray) due = g_array_new(FALSE, TRUE, sizeof(double));
  schedule self = {.due = due};
  for (lc_node **step = nodes; *step; step++)
    schedule_step(&self, step[0], step[1]);
  return self.now;
}

double lc_duration_at_most(lc_history run) {
  g_autofree lc_node **nodes = lc_history_nodes(run);
  double ms = 0;
  for (lc_node **node = nodes; *node; node++) {
    for (uint32_t i = 0; i < (*node)->result.effect_count; i++) {
      lc_effect effect = (*node)->result.effects[i];
      if (effect.kind == LC_EFFECT_TIMER_SET || effect.kind == LC_EFFECT_TIMER_REPEAT ||
          effect.kind == LC_EFFECT_WAIT)
        ms += effect.value + 1.0;
    }
  }
  return ms;
}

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
