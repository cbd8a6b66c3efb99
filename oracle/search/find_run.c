/* No one bound or strategy suits every program. A small lag keeps the orders of timers few, and a
 * large one lets a program that spins reach its timer. So several explorations take turns, as in a
 * portfolio solver, until one of them settles the question.
 *
 * Some are over-approximations: they allow more runs than Node does, in return for fewer states. If
 * even those runs lack the target, it is forbidden. If not, they show nothing. */
#include "find_run.h"

#include "explorer.h"
#include "keep_alive.h"

#include <math.h>

static const double FIRST_TURN_WORK = 10000;
static const double GROWTH = 2;
static const double REFUTING_SHARE = 8;
static const double LONG_TURN_WORK = 320000;
static const double UNLIKELY_SHARE = 0.25;
static const double HEAD_START = 16;
static const double ORDER_ONLY_HEAD_START = 48;
enum { FIRST_PATIENCE = 128, PATIENCE_GROWTH = 16, WIDTH = 16, NARROW_WIDTH = 2 };

/* Among thousands of timers, real runs need much lag and have long stretches with one zone. Each
 * exploration then takes long, so those that may follow a run to its end have a head start. */
enum { LONG_LAG_MS = 250 };
typedef enum { ANY_PROGRAM, FEW_TIMERS, MANY_TIMERS } size_class;

typedef struct {
  lc_exploration plan;
  lc_exploration exploration;
  lc_explorer *explorer; /* NULL unless it is paused */
  lc_target own_target;  /* If it gains runs, which must leave no trace in the real one */
  size_class suits;
  bool is_over;
} contestant;

struct lc_portfolio {
  lc_inquiry *inquiry;
  double budget;
  size_t count;
  contestant turns[];
};

lc_inquiry lc_inquiry_new(lc_search *search, lc_target *target) {
  return (lc_inquiry){search, target, .refuted = {-1, -1}};
}

static bool keep_witness(lc_exploration *exploration, lc_history run,
                         const GString *output G_GNUC_UNUSED, lc_progress progress) {
  ((lc_inquiry *)exploration->data)->witness = (lc_witness){run, exploration->bound, progress};
  return false;
}

static void aim(lc_inquiry *self, lc_exploration *exploration) {
  if (self->search->plain)
    *exploration = (lc_exploration){.bound = exploration->bound};
  exploration->target = self->target;
  exploration->found = keep_witness;
  exploration->data = self;
}

static bool is_refuted(const lc_inquiry *self, lc_bound bound) {
  return bound.lag <= self->refuted[bound.odd];
}

static void learn_from(lc_inquiry *self, const lc_exploration *ended) {
  self->last = *ended;
  self->undecided = self->undecided ? self->undecided : ended->undecided;
  if (ended->mark || !lc_is_exhausted(ended))
    return;
  for (int odd = 0; odd <= ended->bound.odd; odd++)
    self->refuted[odd] = MAX(self->refuted[odd], ended->met_timer ? ended->bound.lag : INFINITY);
}

bool lc_try_bound(lc_inquiry *self, lc_exploration *exploration, double budget) {
  if (is_refuted(self, exploration->bound))
    return false;
  aim(self, exploration);
  lc_explore(self->search, exploration, self->search->plain ? INFINITY : budget);
  learn_from(self, exploration);
  return exploration->stopped;
}

bool lc_inquiry_is_settled(const lc_inquiry *self) {
  return self->witness.run.last || self->last.limit || self->refuted[true] == INFINITY;
}

static void start(lc_inquiry *self, contestant *turn) {
  turn->exploration = turn->plan;
  aim(self, &turn->exploration);
  if (turn->plan.merging.gains) {
    lc_target_clear(&turn->own_target);
    turn->own_target = lc_target_like(self->target);
    turn->exploration.target = &turn->own_target;
    turn->exploration.found = lc_stop_at_first;
  }
  turn->explorer = lc_explorer_new(self->search, &turn->exploration);
}

/* An exploration that gains runs proves something only if even those lack the target. The place at
 * which they part from it then stands for that of the legal runs. */
static void conclude(lc_inquiry *self, contestant *turn) {
  const lc_exploration *ended = &turn->exploration;
  bool was_cut_short = ended->strategy == LC_HILL_CLIMBING && turn->explorer->allowance <= 0;
  g_clear_pointer(&turn->explorer, lc_explorer_free);
  if (ended->lost_patience)
    turn->plan.patience = MIN(turn->plan.patience * PATIENCE_GROWTH, INT32_MAX);
  turn->is_over = ended->stopped || !(ended->lost_patience || was_cut_short);
  if (!turn->plan.merging.gains) {
    learn_from(self, ended);
  } else if (lc_is_complete(ended)) {
    learn_from(self, ended);
    lc_target legal = *self->target;
    *self->target = turn->own_target;
    turn->own_target = legal;
  }
}

static void take_turn(lc_inquiry *self, contestant *turn, double budget) {
  if (turn->is_over || is_refuted(self, turn->plan.bound) ||
      (turn->plan.omits_keep_alive && !lc_uses_http(self->search->program))) {
    g_clear_pointer(&turn->explorer, lc_explorer_free);
    turn->is_over = true;
    return;
  }
  if (!turn->explorer)
    start(self, turn);
  if (!lc_explorer_resume(turn->explorer, budget))
    conclude(self, turn);
}

/* Where all runs print the same wrong thing, and merge, there seems to be no hill to climb. After
 * many rounds it is tried anyway, since those runs may differ only in their last steps. */
static bool is_flat(const lc_portfolio *portfolio) {
  const lc_inquiry *self = portfolio->inquiry;
  return self->target->kinds_of_parting == 1 && lc_graph_merges_well(self->search->graph) &&
         portfolio->budget < LONG_TURN_WORK;
}

/* Where silent callbacks end in many different outputs, their states cannot all merge. */
static bool is_steep(const lc_inquiry *self) {
  return self->target->kinds_of_parting == LC_MANY_PARTINGS &&
         self->search->silent_choices > self->search->steps / 8;
}

/* Among many timers, keeping only the order of readings is a coarser form of the contestant before
 * it, and is of no use once that has found the target. */
static bool is_stand_in(const contestant *turn) {
  return turn->suits == MANY_TIMERS && turn->plan.merging.keeps_order_only;
}

/* While the first contestant has not ended, it shows which others would only do the same again: all
 * with a bound if it has had no choice, and all about the clock if it has met no timer. */
static bool is_worth_a_turn(const lc_portfolio *portfolio, const contestant *turn) {
  const contestant *first = portfolio->turns;
  const lc_exploration *plan = &turn->plan;
  if (turn->suits == (first->exploration.met_many_timers ? FEW_TIMERS : MANY_TIMERS) ||
      (plan->strategy == LC_HILL_CLIMBING && is_flat(portfolio)) ||
      (is_stand_in(turn) && turn[-1].exploration.stopped))
    return false;
  if (turn->is_over || turn == first || first->is_over || (plan->bound.odd && !plan->merging.gains))
    return !turn->is_over;
  return first->exploration.forked &&
         (first->exploration.met_timer ||
          (plan->strategy == LC_HILL_CLIMBING && !plan->tries_jobs_first));
}

/* While states merge, an over-approximation gets several times the budget of the early rounds. It
 * is otherwise unlikely to finish. The exact explorations each get all of it at first, and later
 * share it. */
static double share_of(const lc_portfolio *portfolio, const contestant *turn, int sharing) {
  const lc_inquiry *self = portfolio->inquiry;
  bool is_first_round = portfolio->budget == FIRST_TURN_WORK;
  if (turn->suits == MANY_TIMERS && is_first_round)
    return is_stand_in(turn) ? ORDER_ONLY_HEAD_START : HEAD_START;
  if (turn->plan.merging.gains && (!lc_graph_merges_well(self->search->graph) || is_steep(self)))
    return UNLIKELY_SHARE;
  if (turn->plan.merging.gains)
    return MAX(1, MIN(REFUTING_SHARE, LONG_TURN_WORK / portfolio->budget));
  bool has_own = is_first_round || (turn->plan.strategy == LC_HILL_CLIMBING && is_steep(self));
  return has_own ? 1 : 1.0 / MAX(sharing, 1);
}

/* The coarsest over-approximation that is left plays alone: if it cannot finish, no finer one can.
 */
bool lc_portfolio_play(lc_portfolio *portfolio) {
  lc_inquiry *self = portfolio->inquiry;
  contestant *turns = portfolio->turns;
  size_t count = portfolio->count;
  int sharing = 0;
  for (size_t i = 0; i < count; i++)
    sharing += !turns[i].plan.merging.gains && is_worth_a_turn(portfolio, &turns[i]);
  bool any_left = false;
  bool is_coarsest = true;
  for (size_t i = 0; i < count && !lc_inquiry_is_settled(self); i++) {
    bool gains = turns[i].plan.merging.gains;
    if (!is_worth_a_turn(portfolio, &turns[i]) || (gains && !is_coarsest))
      continue;
    take_turn(self, &turns[i], share_of(portfolio, &turns[i], sharing) * portfolio->budget);
    is_coarsest &= !gains || turns[i].suits == MANY_TIMERS || turns[i].is_over;
    any_left = true;
  }
  portfolio->budget *= GROWTH;
  return any_left && !lc_inquiry_is_settled(self);
}

lc_portfolio *lc_portfolio_new(lc_inquiry *inquiry, int calm_lag_ms) {
  const lc_bound any = {INFINITY, true};
  const lc_bound long_lag = {LONG_LAG_MS, false};
  const lc_merging order_only = {.gains = true, .keeps_order_only = true};
  const contestant plans[] = {
      {.plan = {{0, false}, .strategy = LC_BEAM_SEARCH}},
      {{{calm_lag_ms, false}, .merging = {.width = NARROW_WIDTH}}, .suits = MANY_TIMERS},
      {{any, .merging = {.gains = true}}, .suits = MANY_TIMERS},
      {{any, .merging = order_only}, .suits = MANY_TIMERS},
      {{long_lag, .merging = {.width = 2 * NARROW_WIDTH, .is_hasty = true}}, .suits = MANY_TIMERS},
      {{long_lag, .merging = {.width = 3 * NARROW_WIDTH, .is_hasty = true}}, .suits = MANY_TIMERS},
      {{long_lag, .merging = {.width = 2 * NARROW_WIDTH}}, .suits = MANY_TIMERS},
      {{{INFINITY, false}, .merging = {.width = 2 * NARROW_WIDTH}}, .suits = MANY_TIMERS},
      {.plan = {{MIN(1, calm_lag_ms), false}, .strategy = LC_BEAM_SEARCH}},
      {.plan = {{MIN(4, calm_lag_ms), false}, .strategy = LC_BEAM_SEARCH}},
      {.plan = {{calm_lag_ms, false}, .strategy = LC_BEAM_SEARCH}},
      {.plan = {any, .strategy = LC_BEAM_SEARCH}},
      {.plan = {any, .merging = order_only, .omits_keep_alive = true}},
      {{any, .merging = order_only}, .suits = FEW_TIMERS},
      {{any, .merging = {.gains = true}}, .suits = FEW_TIMERS},
      {.plan = {{INFINITY, false}, .strategy = LC_BEAM_SEARCH}},
      {.plan = {{INFINITY, false}, .strategy = LC_HILL_CLIMBING, .merging = {.width = WIDTH}}},
      {.plan = {{INFINITY, false},
                .strategy = LC_HILL_CLIMBING,
                .tries_jobs_first = true,
                .merging = {.width = WIDTH}}},
  };
  size_t count = inquiry->search->plain ? 1 : G_N_ELEMENTS(plans);
  lc_portfolio *self = g_malloc0(sizeof *self + count * sizeof(contestant));
  *self = (lc_portfolio){inquiry, FIRST_TURN_WORK, count};
  for (size_t i = 0; i < count; i++) {
    self->turns[i] = inquiry->search->plain ? (contestant){.plan.bound = any} : plans[i];
    self->turns[i].plan.patience = FIRST_PATIENCE;
  }
  return self;
}

void lc_portfolio_free(lc_portfolio *self) {
  for (size_t i = 0; i < self->count; i++) {
    g_clear_pointer(&self->turns[i].explorer, lc_explorer_free);
    lc_target_clear(&self->turns[i].own_target);
  }
  g_free(self);
}
