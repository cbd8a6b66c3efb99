#include "verdict.h"

#include "reasons.h"

#include <math.h>

/* No one bound suits every program. A small lag keeps silent callbacks from multiplying, and a
 * large one lets a program that spins reach its timer. So each bound gets a try in turn, and each
 * round gets more steps than the last. */
enum { FIRST_BUDGET = 2000, FIRST_PATIENCE = 128, GROWTH = 8 };

/* Once the output is known to be allowed, how long its least lag is worth looking for. */
static const double SECONDS_FOR_LAG = 0.4;

typedef struct {
  lc_search *search;
  lc_target *target;
  lc_witness witness;
  bool reformatted;
  double refuted[2]; /* The greatest lag known to be too little, without and with odd runs */
  lc_pass last_pass;
} inquiry;

static bool keep_witness(lc_pass *pass, lc_node *last, const GString *output G_GNUC_UNUSED,
                         lc_progress progress) {
  inquiry *self = pass->data;
  self->witness = (lc_witness){last, pass->bound};
  self->reformatted = progress.reformatted;
  return false;
}

/* Returns whether a run within the pass's bound gives the output. */
static bool attempt(inquiry *self, lc_pass pass) {
  if (pass.bound.lag <= self->refuted[pass.bound.odd])
    return false;
  pass.target = self->target;
  pass.found = keep_witness;
  pass.data = self;
  lc_pass_run(self->search, &pass);
  self->last_pass = pass;
  if (!pass.mark && !pass.stopped && !pass.starved && !pass.limit)
    for (int odd = 0; odd <= pass.bound.odd; odd++)
      self->refuted[odd] = MAX(self->refuted[odd], pass.bound.lag);
  return pass.stopped;
}

static bool find_witness(inquiry *self, int calm_lag) {
  const lc_bound bounds[] = {
      {0, false},       {MIN(1, calm_lag), false}, {MIN(4, calm_lag), false}, {calm_lag, false},
      {INFINITY, true}, {calm_lag, true},          {calm_lag * 4.0, false},
  };
  long budget = FIRST_BUDGET;
  long patience = FIRST_PATIENCE;
  for (;; budget *= GROWTH, patience *= GROWTH) {
    for (size_t i = 0; i < G_N_ELEMENTS(bounds); i++) {
      if (attempt(self, (lc_pass){bounds[i], .budget = budget, .patience = patience}))
        return true;
      if (self->last_pass.limit || self->refuted[true] == INFINITY)
        return false;
    }
  }
}

static bool has_time(const inquiry *self) {
  return lc_processor_seconds() < self->search->program->deadline;
}

/* Tries the witness's own history first, which is cheap and seldom wrong. */
static bool attempt_less(inquiry *self, lc_bound bound, bool only_witness) {
  unsigned mark = self->search->plain ? 0 : lc_search_mark(self->search, self->witness.last);
  long steps = 4 * (long)self->witness.last->depth;
  if (only_witness)
    return attempt(self, (lc_pass){bound, .mark = mark});
  return attempt(self, (lc_pass){bound, .budget = GROWTH * FIRST_BUDGET + steps,
                                 .patience = FIRST_PATIENCE + steps});
}

/* Lowers the witness's lag as far as its own history allows. */
static void fit_witness(inquiry *self, bool odd) {
  double least = self->refuted[odd] + 1;
  while (least < self->witness.bound.lag && least <= INT32_MAX && has_time(self)) {
    double middle = least + MIN(floor((self->witness.bound.lag - least) / 2), least);
    if (!attempt_less(self, (lc_bound){middle, odd}, true))
      least = middle + 1;
  }
}

static void minimise(inquiry *self, bool odd) {
  do
    fit_witness(self, odd);
  while (self->witness.bound.lag < INFINITY && has_time(self) &&
         attempt_less(self, (lc_bound){self->witness.bound.lag - 1, odd}, false));
}

static lc_judgement allow(inquiry *self, int calm_lag) {
  lc_program *program = self->search->program;
  double deadline = program->deadline;
  program->deadline = lc_processor_seconds() + SECONDS_FOR_LAG;
  lc_bound calm_bound = {calm_lag, false};
  bool calm = (!self->witness.bound.odd && self->witness.bound.lag <= calm_lag) ||
              attempt_less(self, calm_bound, true) || attempt_less(self, calm_bound, false);
  minimise(self, !calm);

  /* A calm output may also come from an odd run with less lag. */
  lc_witness witness = self->witness;
  bool reformatted = self->reformatted;
  if (calm && witness.bound.lag > 1)
    attempt_less(self, (lc_bound){witness.bound.lag - 1, true}, false);
  self->witness = witness;
  program->deadline = deadline;
  return (lc_judgement){LC_ALLOWED, .lag_ms = (int)MIN(witness.bound.lag, INT32_MAX),
                        .lag_floor_ms = (int)MIN(self->refuted[true] + 1, INT32_MAX), .calm = calm,
                        .reformatted = reformatted};
}

lc_judgement lc_verdict(lc_search *search, lc_target *target, int calm_lag_ms,
                        lc_witness *witness) {
  inquiry self = {search, target, .refuted = {-1, -1}};
  if (find_witness(&self, calm_lag_ms)) {
    bool is_sure = !self.last_pass.undecided;
    lc_judgement judgement = allow(&self, calm_lag_ms);
    if (!is_sure || self.last_pass.undecided)
      judgement.lag_floor_ms = 0;
    *witness = self.witness;
    return judgement;
  }
  if (lc_pass_is_whole(&self.last_pass))
    return (lc_judgement){.answer = LC_FORBIDDEN};
  return (lc_judgement){LC_UNDECIDED, .reason = lc_reason_for(search, &self.last_pass)};
}

static bool stop(lc_pass *pass G_GNUC_UNUSED, lc_node *last G_GNUC_UNUSED,
                 const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  return false;
}

const char *lc_verdict_why_endless(lc_search *search) {
  lc_pass pass = {{INFINITY, false}, .found = stop};
  lc_pass_run(search, &pass);
  return pass.stopped ? NULL : lc_reason_for(search, &pass);
}
