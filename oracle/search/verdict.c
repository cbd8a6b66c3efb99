#include "verdict.h"

#include "duration.h"
#include "reasons.h"

#include <math.h>

/* No one bound or strategy suits every program. A small lag keeps silent callbacks from
 * multiplying, and a large one lets a program that spins reach its timer. So each gets a turn, and
 * each round of turns is longer than the last. */
static const double FIRST_TURN_SECONDS = 0.02;
static const double GROWTH = 3;
enum { PATIENCE_PER_SECOND = 6400, WIDTH = 16 };

/* Once the output is known to be allowed, how long a calm run of it, and then its least lag, are
 * worth looking for. */
static const double SECONDS_FOR_CALM = 0.8;
static const double SECONDS_FOR_LAG = 0.3;

typedef struct {
  lc_search *search;
  lc_target *target;
  lc_witness witness;
  lc_progress match; /* The witness's */
  double refuted[2]; /* The greatest lag known to be too little, without and with odd runs */
  lc_pass last_pass;
  const char *undecided; /* From any pass */
  bool hull_allows;
  double started; /* On the present stage, each of whose attempts may take a quarter of it */
} inquiry;

static bool keep_witness(lc_pass *pass, lc_node *last, const GString *output G_GNUC_UNUSED,
                         lc_progress progress) {
  inquiry *self = pass->data;
  self->witness = (lc_witness){last, pass->bound};
  self->match = progress;
  return false;
}

/* Returns whether a run within the pass's bound gives the output. */
static bool attempt(inquiry *self, lc_pass pass) {
  if (pass.bound.lag <= self->refuted[pass.bound.odd])
    return false;
  if (self->search->plain)
    pass = (lc_pass){.bound = pass.bound};
  pass.target = self->target;
  pass.found = keep_witness;
  pass.data = self;
  lc_pass_run(self->search, &pass);
  self->last_pass = pass;
  self->undecided = self->undecided ? self->undecided : pass.undecided;
  if (!pass.mark && !pass.stopped && !pass.starved && !pass.limit)
    for (int odd = 0; odd <= pass.bound.odd; odd++)
      self->refuted[odd] = MAX(self->refuted[odd], pass.bound.lag);
  return pass.stopped;
}

/* Looks for the output among more runs than Node has, which is quick. If even those lack it, the
 * place where they part from it stands for that of the legal runs. */
static void attempt_refutation(inquiry *self, double seconds) {
  lc_target *target = self->target;
  lc_target wider;
  lc_target_init(&wider, target->text, target->length, target->exit_code);
  wider.took_ms = target->took_ms;
  lc_pass pass = {{INFINITY, true},
                  &wider,
                  .merging = {.gains = true},
                  .seconds = seconds,
                  .found = lc_pass_stop};
  lc_pass_run(self->search, &pass);
  self->hull_allows = pass.stopped || pass.undecided;
  if (lc_pass_is_whole(&pass)) {
    self->refuted[true] = INFINITY;
    self->last_pass = pass;
    lc_target narrower = *target;
    *target = wider;
    wider = narrower;
  }
  lc_target_clear(&wider);
}

static bool is_settled(const inquiry *self) {
  return self->witness.last || self->last_pass.limit || self->refuted[true] == INFINITY;
}

static void play_round(inquiry *self, double calm_lag, double seconds, bool is_first) {
  const lc_pass turns[] = {
      {{0, false}, .strategy = LC_NARROW},
      {{MIN(1, calm_lag), false}, .strategy = LC_NARROW},
      {{MIN(4, calm_lag), false}, .strategy = LC_NARROW},
      {{calm_lag, false}, .strategy = LC_NARROW},
      {{INFINITY, true}, .strategy = is_first ? LC_DEPTH_FIRST : LC_NARROW},
      {{INFINITY, false}, .strategy = LC_NARROW},
      {{INFINITY, false}, .strategy = LC_CLIMB, .merging = {.width = WIDTH}},
  };
  /* While the least lag offers no choice, the run is spinning or is simply long. Only that bound
   * and none are then worth their turns. */
  bool is_straight = false;
  for (size_t i = 0; i < G_N_ELEMENTS(turns) && !is_settled(self); i++) {
    lc_pass pass = turns[i];
    if (is_straight && !pass.bound.odd)
      continue;
    pass.seconds = seconds;
    pass.patience = (long)(seconds * PATIENCE_PER_SECOND) << (is_first ? 0 : 4);
    attempt(self, pass);
    if (i == 0)
      is_straight = self->refuted[false] < 0 && !self->last_pass.forked;
  }
  if (!is_settled(self) && !is_straight && !self->hull_allows)
    attempt_refutation(self, seconds);
}

static bool find_witness(inquiry *self, int calm_lag) {
  double seconds = FIRST_TURN_SECONDS;
  for (int round = 0; !is_settled(self); round++) {
    play_round(self, calm_lag, seconds, round == 0);
    seconds *= GROWTH;
  }
  return self->witness.last != NULL;
}

static bool has_time(const inquiry *self) {
  return lc_processor_seconds() < self->search->program->deadline;
}

static bool attempt_less(inquiry *self, lc_bound bound, bool only_witness) {
  unsigned mark = only_witness ? lc_search_mark(self->search, self->witness.last) : 0;
  long patience = (long)(FIRST_TURN_SECONDS * PATIENCE_PER_SECOND) + self->witness.last->depth;
  double seconds = (self->search->program->deadline - self->started) / 4;
  return attempt(self, (lc_pass){bound, .mark = mark, .strategy = LC_NARROW, .seconds = seconds,
                                 .patience = patience});
}

/* Lowers the witness's lag as far as its own history allows. */
static void fit_witness(inquiry *self, bool odd) {
  double least = self->refuted[odd] + 1;
  while (least < self->witness.bound.lag && has_time(self)) {
    double middle = least + MIN(floor((self->witness.bound.lag - least) / 2), least);
    if (!attempt_less(self, (lc_bound){middle, odd}, true))
      least = middle + 1;
  }
}

static void minimise(inquiry *self, bool odd) {
  do
    fit_witness(self, odd);
  while (has_time(self) && attempt_less(self, (lc_bound){self->witness.bound.lag - 1, odd}, false));
}

static void begin_stage(inquiry *self, double seconds) {
  self->started = lc_processor_seconds();
  self->search->program->deadline = self->started + seconds;
}

static lc_judgement allow(inquiry *self, int calm_lag) {
  lc_program *program = self->search->program;
  double deadline = program->deadline;
  begin_stage(self, SECONDS_FOR_CALM);
  lc_bound calm_bound = {calm_lag, false};
  bool calm = (!self->witness.bound.odd && self->witness.bound.lag <= calm_lag) ||
              attempt_less(self, calm_bound, true) || attempt_less(self, calm_bound, false);
  begin_stage(self, SECONDS_FOR_LAG);
  if (self->witness.bound.lag == INFINITY)
    self->witness.bound.lag =
        MIN(self->witness.last->depth + lc_duration_at_most(self->witness.last), INT32_MAX);
  minimise(self, !calm);

  /* A calm output may also come from an odd run with less lag. */
  lc_witness witness = self->witness;
  lc_progress match = self->match;
  if (calm && witness.bound.lag > 1)
    attempt_less(self, (lc_bound){witness.bound.lag - 1, true}, false);
  self->witness = witness;
  program->deadline = deadline;
  return (lc_judgement){LC_ALLOWED,
                        .lag_ms = (int)witness.bound.lag,
                        .lag_floor_ms = (int)MIN(self->refuted[true] + 1, INT32_MAX),
                        .calm = calm,
                        .reformatted = match.reformatted,
                        .cut_short = match.lost > 0};
}

lc_judgement lc_verdict(lc_search *search, lc_target *target, int calm_lag_ms,
                        lc_witness *witness) {
  inquiry self = {search, target, .refuted = {-1, -1}};
  if (find_witness(&self, calm_lag_ms)) {
    lc_judgement judgement = allow(&self, calm_lag_ms);
    if (self.undecided)
      judgement.lag_floor_ms = 0;
    if (target->took_ms < INT32_MAX)
      lc_duration_check(search, target, self.witness.last, &judgement);
    *witness = self.witness;
    return judgement;
  }
  if (lc_pass_is_whole(&self.last_pass))
    return (lc_judgement){.answer = LC_FORBIDDEN};
  return (lc_judgement){LC_UNDECIDED, .reason = lc_reason_for(search, &self.last_pass)};
}
