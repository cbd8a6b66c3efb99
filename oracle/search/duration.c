#include "duration.h"

#include "../model/clock.h"
#include "reasons.h"

/* The strategies take turns, as in verdict.c. */
static const double FIRST_TURN_SECONDS = 0.05;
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
static bool is_lost_refresh(const lc_node *node, const lc_node *next, int32_t id, double due) {
  return node->step.kind == LC_STEP_DRAIN && next && next->step.kind == LC_STEP_TIMER &&
         next->step.id == id && due > 0;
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
    else if (effect.kind == LC_EFFECT_TIMER_SET &&
             !is_lost_refresh(node, next, effect.id, *due_of(self, effect.id)))
      *due_of(self, effect.id) = self->now + effect.value;
  }
}

double lc_duration_at_least(const lc_node *last) {
  const lc_node **history = g_new0(const lc_node *, last->depth + 2);
  for (const lc_node *node = last; node; node = node->parent)
    history[node->depth] = node;
  g_autoptr(GArray) due = g_array_new(FALSE, TRUE, sizeof(double));
  schedule self = {.due = due};
  for (const lc_node **step = history; *step; step++)
    schedule_step(&self, step[0], step[1]);
  g_free(history);
  return self.now;
}

double lc_duration_at_most(const lc_node *last) {
  double ms = 0;
  for (const lc_node *node = last; node; node = node->parent) {
    for (uint32_t i = 0; i < node->result.effect_count; i++) {
      lc_effect effect = node->result.effects[i];
      if (effect.kind == LC_EFFECT_TIMER_SET || effect.kind == LC_EFFECT_TIMER_REPEAT ||
          effect.kind == LC_EFFECT_WAIT)
        ms += effect.value + 1.0;
    }
  }
  return ms;
}

/* Follows only the runs of at most `most_ms`, by the model's clock. It merges every two like
 * states, which can only make a run seem shorter. */
static lc_pass timed_pass(bool odd, double most_ms) {
  return (lc_pass){
      {LC_CLOCK_HORIZON, odd}, .merging = {.gains = true}, .timed = true, .most_ms = most_ms};
}

typedef struct {
  lc_search *search;
  lc_target target; /* A copy, since a pass leaves its findings in one */
  double shortest;  /* Of the runs found that give the output */
} measurement;

/* Goes on only with runs that are shorter still. */
static bool keep_shortest(lc_pass *pass, lc_node *last G_GNUC_UNUSED,
                          const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  measurement *self = pass->data;
  self->shortest = MIN(self->shortest, pass->elapsed_ms);
  pass->most_ms = self->shortest - 1;
  return self->shortest > self->target.took_ms;
}

static lc_pass measure(measurement *self, lc_pass pass) {
  pass.target = &self->target;
  pass.found = keep_shortest;
  pass.data = self;
  lc_pass_run(self->search, &pass);
  return pass;
}

/* Returns the last pass. It has stopped if a run is short enough, and is whole if none is. */
static lc_pass seek_short_run(measurement *self) {
  static const struct {
    bool odd;
    lc_strategy strategy;
  } turns[] = {{false, LC_DEPTH_FIRST}, {true, LC_DEPTH_FIRST}, {false, LC_CLIMB}};
  double seconds = FIRST_TURN_SECONDS;
  for (;;) {
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
      lc_pass pass = timed_pass(turns[i].odd, self->target.took_ms);
      pass.strategy = turns[i].strategy;
      pass.seconds = seconds;
      pass.patience = PATIENCE;
      pass = measure(self, pass);
      if (pass.stopped || pass.limit || (turns[i].odd && !pass.starved))
        return pass;
    }
    seconds *= GROWTH;
  }
}

/* It is more than the run took. The exact figure is only for the message. */
static int least_duration(measurement *self) {
  lc_pass pass = timed_pass(true, self->shortest - 1);
  pass.seconds = FIRST_TURN_SECONDS;
  pass = measure(self, pass);
  return (int)MIN(lc_pass_is_whole(&pass) ? self->shortest : self->target.took_ms + 1.0, INT32_MAX);
}

void lc_duration_check(lc_search *search, const lc_target *target, const lc_node *witness,
                       lc_judgement *judgement) {
  measurement self = {search, .shortest = lc_duration_at_least(witness)};
  if (self.shortest <= target->took_ms)
    return;
  lc_target_init(&self.target, target->text, target->length, target->exit_code);
  self.target.took_ms = target->took_ms;
  lc_program *program = search->program;
  program->deadline = MAX(program->deadline, lc_processor_seconds() + LAST_SECONDS);

  lc_pass pass = seek_short_run(&self);
  if (lc_pass_is_whole(&pass))
    judgement->duration_ms = least_duration(&self);
  else if (!pass.stopped)
    *judgement = (lc_judgement){
        LC_UNDECIDED, .reason = lc_program_text(program,
                                                "a timer may have fired early: each run found that "
                                                "gives this output takes longer, but %s",
                                                lc_reason_for(search, &pass))};
  lc_target_clear(&self.target);
}
