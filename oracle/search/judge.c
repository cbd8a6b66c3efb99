#include "judge.h"

#include "accumulators.h"
#include "least_duration.h"
#include "schedule.h"
#include "undecided_reasons.h"

#include <math.h>

/* Once the output is known to be allowed, how much a calm run of it, and then its least lag, are
 * worth. One exploration may take a third. */
static const double WORK_FOR_CALM = 600000;
static const double WORK_FOR_LAG = 150000;

/* While a run is retraced, this much is done between two looks at whether it has parted. It may
 * spin instead, so it gets a few instalments, and one more for every eight steps. */
static const double WORK_PER_INSTALMENT = 2000;

/* On a usual machine that work takes less than this, for which it may overrun --max-seconds. */
static const double EXTRA_SECONDS = 1.2;

/* The rough cost of taking one zone through one step. */
static const double WORK_PER_ZONE = 4;

enum { PATIENCE = 128, WIDTH = 8, NARROW_WIDTH = 2 };

/* With fewer, an accumulator is not what the search is short of, and is not worth a parse. */
enum { MANY_SILENT_CHOICES = 200 };

typedef struct {
  lc_inquiry *inquiry;
  double work_left;
  double most_work;
  guint width; /* Where zones multiply, to keep only so many may still find a run. */
  bool tries_exact_first;
} lag_search;

/* No exploration is begun that could not get to the end of the witness. */
static bool may_go_on(const lag_search *self) {
  const lc_inquiry *inquiry = self->inquiry;
  return self->work_left > WORK_PER_ZONE * self->width * inquiry->witness.run.length &&
         lc_processor_seconds() < inquiry->search->program->deadline;
}

static unsigned mark_run(lc_search *search, lc_history run) {
  g_autofree lc_node **nodes = lc_history_nodes(run);
  unsigned mark = ++search->last_mark;
  for (lc_node **node = nodes; *node; node++)
    (*node)->mark = mark;
  return mark;
}

/* Looks for a witness within a lower bound, among the present one's steps or among all. */
static bool try_bound(lag_search *self, lc_bound bound, bool same_steps) {
  lc_inquiry *inquiry = self->inquiry;
  lc_exploration plan = {bound,
                         .mark = same_steps ? mark_run(inquiry->search, inquiry->witness.run) : 0,
                         .patience = PATIENCE + inquiry->witness.run.length};
  if (self->tries_exact_first) {
    lc_exploration exact = plan;
    exact.strategy = LC_BEAM_SEARCH;
    bool found = lc_try_bound(inquiry, &exact, self->most_work);
    self->work_left -= exact.work;
    if (found || lc_is_exhausted(&exact) || !may_go_on(self))
      return found;
  }
  plan.merging.width = self->width;
  bool found = lc_try_bound(inquiry, &plan, self->most_work);
  self->work_left -= plan.work;
  return found;
}

/* Lowers the witness's lag as far as its own steps allow. Small lags are by far the most common, so
 * the bound doubles before it bisects. */
static void fit_witness(lag_search *self, bool odd) {
  const lc_witness *witness = &self->inquiry->witness;
  double least = self->inquiry->refuted[odd] + 1;
  while (least < witness->bound.lag && may_go_on(self)) {
    double middle = least + MIN(floor((witness->bound.lag - least) / 2), least);
    if (!try_bound(self, (lc_bound){middle, odd}, true))
      least = middle + 1;
  }
}

static bool find_calm_witness(lc_inquiry *inquiry, int calm_lag, bool exactly) {
  lag_search self = {inquiry, WORK_FOR_CALM, WORK_FOR_CALM / 3, WIDTH, exactly};
  lc_bound calm = {calm_lag, false};
  if (!inquiry->witness.bound.odd && inquiry->witness.bound.lag <= calm_lag)
    return true;
  if (inquiry->last.met_many_timers && !may_go_on(&self))
    return false; /* The portfolio began with a narrow search at this bound. */
  return (inquiry->search->silent_choices > 0 && try_bound(&self, calm, true)) ||
         try_bound(&self, calm, false);
}

static void minimise_lag(lc_inquiry *inquiry, bool calm, bool exactly) {
  lag_search self = {inquiry, WORK_FOR_LAG, WORK_FOR_LAG / 3, WIDTH, exactly};
  lc_witness *witness = &inquiry->witness;
  if (witness->bound.lag == INFINITY) {
    witness->bound.lag = MIN(witness->run.length + lc_duration_at_most(witness->run), INT32_MAX);
    /* That is far too much, in case little work is left. Few runs need more than they last. */
    double likely = 2 * lc_duration_at_least(witness->run);
    if (likely < witness->bound.lag)
      try_bound(&self, (lc_bound){likely, !calm}, true);
  }
  if (inquiry->last.met_many_timers)
    self.width = NARROW_WIDTH;
  do
    fit_witness(&self, !calm);
  while (may_go_on(&self) && try_bound(&self, (lc_bound){witness->bound.lag - 1, !calm}, false));

  /* A calm output may also come from an odd run with less lag, which the floor must allow for. */
  lc_witness best = *witness;
  if (calm && best.bound.lag > 1 && may_go_on(&self))
    try_bound(&self, (lc_bound){best.bound.lag - 1, true}, false);
  *witness = best;
}

static lc_judgement allow(lc_inquiry *inquiry, int calm_lag) {
  lc_program *program = inquiry->search->program;
  double deadline = program->deadline;
  program->deadline += EXTRA_SECONDS;

  /* Among many timers exact searches are costly, but where it took one to find the witness, a few
   * zones are unlikely to do at a lower bound. */
  bool exactly = !inquiry->last.met_many_timers || inquiry->last.merging.width == 0;
  bool calm = find_calm_witness(inquiry, calm_lag, exactly);
  minimise_lag(inquiry, calm, exactly);
  program->deadline = deadline;
  const lc_witness *witness = &inquiry->witness;
  return (lc_judgement){
      LC_ALLOWED,
      .lag_ms = (int)witness->bound.lag,
      .lag_floor_ms = inquiry->undecided ? 0 : (int)MIN(inquiry->refuted[true] + 1, INT32_MAX),
      .calm = calm,
      .reformatted = witness->progress.reformatted,
      .cut_short = witness->progress.lost > 0};
}

static lc_judgement conclude(lc_inquiry *inquiry, int calm_lag_ms, lc_witness *witness) {
  if (inquiry->witness.run.last) {
    lc_judgement judgement = allow(inquiry, calm_lag_ms);
    if (inquiry->target->took_ms < INT32_MAX)
      lc_duration_check(inquiry->search, inquiry->target, inquiry->witness.run, &judgement);
    *witness = inquiry->witness;
    return judgement;
  }
  if (inquiry->refuted[true] == INFINITY && lc_is_complete(&inquiry->last))
    return (lc_judgement){.answer = LC_FORBIDDEN};
  inquiry->last.left_out |= inquiry->refuted[true] < INFINITY;
  return (lc_judgement){LC_UNDECIDED, .reason = lc_reason_for(inquiry->search, &inquiry->last)};
}

/* The report says where legal runs part from a forbidden output, which the real search may not have
 * reached. This takes the real program along a run of the rewritten one but for its last step, and
 * from there along any, until one parts. */
static void retrace(lc_inquiry *real, lc_search *rewritten, lc_history run) {
  if (run.length < 2)
    return;
  lc_history_pop(&run);
  lc_accumulators_confirm(rewritten, &run);
  lc_exploration plan = {{INFINITY, true},
                         real->target,
                         mark_run(real->search, run),
                         .marked_steps = run.length,
                         .merging = {.width = WIDTH},
                         .found = lc_stop_at_first};
  lc_explorer *explorer = lc_explorer_new(real->search, &plan);
  double most_work = WORK_PER_INSTALMENT * (4 + run.length / 8.0);
  long before = real->target->runs_parted;
  while (lc_explorer_resume(explorer, WORK_PER_INSTALMENT))
    if (real->target->runs_parted > before || plan.work > most_work)
      break;
  lc_explorer_free(explorer);
}

/* Lets the search of the rewritten program take turns with that of the real one, which has played
 * so many rounds. It keeps a round ahead. The answer is undecided if the real one settles first. */
static lc_judgement race_accumulators(lc_inquiry *real, lc_portfolio *rival, int rounds,
                                      int calm_lag_ms, lc_witness *witness) {
  lc_judgement judgement = {.answer = LC_UNDECIDED};
  lc_search *search = lc_accumulators_search(real->search, real->target);
  if (!search)
    return judgement;
  lc_target scratch = lc_target_like(real->target);
  lc_inquiry inquiry = lc_inquiry_new(search, &scratch);
  lc_portfolio *portfolio = lc_portfolio_new(&inquiry, calm_lag_ms);
  while (!lc_inquiry_is_settled(real) && lc_portfolio_play(portfolio))
    if (rounds-- <= 0)
      lc_portfolio_play(rival);
  lc_portfolio_free(portfolio);
  if (!lc_inquiry_is_settled(real))
    judgement = conclude(&inquiry, calm_lag_ms, witness);
  if (judgement.answer == LC_ALLOWED && !lc_accumulators_confirm(search, &witness->run))
    judgement.answer = LC_UNDECIDED;
  if (judgement.answer == LC_FORBIDDEN) {
    retrace(real, search, scratch.furthest);
    retrace(real, search, scratch.longest); /* One value may span many lines. */
  }
  lc_target_clear(&scratch);
  lc_accumulators_free(search);
  return judgement;
}

lc_judgement lc_judge(lc_search *search, lc_target *target, int calm_lag_ms, lc_witness *witness) {
  lc_inquiry inquiry = lc_inquiry_new(search, target);
  lc_judgement judgement = {.answer = LC_UNDECIDED};
  lc_portfolio *portfolio = lc_portfolio_new(&inquiry, calm_lag_ms);
  bool has_parsed = search->plain;
  for (int rounds = 1; judgement.answer == LC_UNDECIDED && lc_portfolio_play(portfolio); rounds++) {
    if (has_parsed || search->silent_choices < MANY_SILENT_CHOICES)
      continue;
    judgement = race_accumulators(&inquiry, portfolio, rounds, calm_lag_ms, witness);
    has_parsed = true;
  }
  lc_portfolio_free(portfolio);
  return judgement.answer == LC_UNDECIDED ? conclude(&inquiry, calm_lag_ms, witness) : judgement;
}
