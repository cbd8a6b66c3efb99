/* The timer model with its cold tier and shortcuts, against the plain one. Both follow one random
 * history, whose steps set, clear and refresh timers, and must offer the same steps throughout. */
#include "model/clock.h"
#include "model/effects.h"
#include "model/loop.h"

#include <criterion/criterion.h>
#include <math.h>

enum { HISTORIES = 300, STEPS = 24, TIMERS = 7, MOST_EFFECTS = 64, MOST_MOVES = 3000 };

typedef struct {
  enum { FREE, LISTED, RUNNING } state;
  int32_t delay;
  int32_t flags;
} timer;

/* Stands in for JavaScript. As there, an id is used again once its timer is gone. */
typedef struct {
  GRand *random;
  bool is_node_10;
  timer timers[TIMERS + 1];
  int32_t immediates;
  lc_effect effects[MOST_EFFECTS];
  size_t count;
  bool queued;
} program;

static bool one_in(program *self, int chances) {
  return g_rand_int_range(self->random, 0, chances) == 0;
}

static void emit(program *self, lc_effect_kind kind, int32_t id, int32_t value, int32_t flags) {
  self->effects[self->count++] = (lc_effect){kind, id, value, flags};
}

static void list(program *self, lc_effect_kind kind, int32_t id) {
  self->timers[id].state = LISTED;
  emit(self, kind, id, self->timers[id].delay, self->timers[id].flags);
}

static void touch_timer(program *self, int32_t id, int32_t running) {
  timer *it = &self->timers[id];
  if (it->state == FREE && id != running) {
    it->delay = g_rand_int_range(self->random, 1, one_in(self, 2) ? 4 : 8);
    it->flags = LC_TIMER_REFED | (one_in(self, 5) ? LC_TIMER_REPEATS : 0);
    list(self, LC_EFFECT_TIMER_SET, id);
  } else if (it->state == FREE || one_in(self, 2)) {
    return;
  } else if (self->is_node_10 || one_in(self, 2)) {
    emit(self, LC_EFFECT_TIMER_CLEAR, id, it->delay, it->flags);
    it->state = FREE;
  } else if (one_in(self, 2)) {
    emit(self, LC_EFFECT_TIMER_UNLINK, id, 0, 0);
    list(self, LC_EFFECT_TIMER_SET, id);
  } else {
    it->flags ^= LC_TIMER_REFED;
    emit(self, LC_EFFECT_TIMER_REF, id, it->flags & LC_TIMER_REFED, 0);
  }
}

static void act(program *self, int32_t running) {
  if (one_in(self, 12)) {
    emit(self, LC_EFFECT_WAIT_BEGIN, 0, 0, 0);
    emit(self, LC_EFFECT_WAIT, 0, g_rand_int_range(self->random, 1, 5), LC_WAIT_BLOCKS);
  } else if (one_in(self, 12)) {
    emit(self, LC_EFFECT_IMMEDIATE_SET, ++self->immediates, 0, 0);
    if (one_in(self, 2))
      emit(self, LC_EFFECT_IMMEDIATE_REF, self->immediates, false, 0);
  } else {
    touch_timer(self, g_rand_int_range(self->random, 1, TIMERS + 1), running);
  }
}

static void run(program *self, lc_step step) {
  int32_t id = step.kind == LC_STEP_TIMER ? step.id : 0;
  timer *fired = &self->timers[id];
  fired->state = id ? RUNNING : FREE;
  self->count = 0;
  for (int left = step.kind == LC_STEP_MAIN ? 12 : g_rand_int_range(self->random, 0, 4); left > 0;
       left--)
    act(self, id);
  if (fired->state != FREE && fired->flags & LC_TIMER_REPEATS)
    list(self, LC_EFFECT_TIMER_REPEAT, id);
  else if (fired->state == RUNNING)
    fired->state = FREE;
  bool throws = one_in(self, 10);
  if (throws)
    emit(self, LC_EFFECT_THREW, 0, 0, 0);
  self->queued = (step.kind != LC_STEP_DRAIN || throws) && (self->queued || one_in(self, 4));
}

static lc_step step_at(const lc_model *model, guint index) {
  return ((const lc_state *)model->waiting->pdata[index])->step;
}

static bool is_same(lc_step a, lc_step b) {
  return a.kind == b.kind && a.id == b.id;
}

static bool offers_all(const lc_model *model, const lc_model *other) {
  for (guint i = 0; i < other->waiting->len; i++) {
    guint at = 0;
    while (at < model->waiting->len && !is_same(step_at(model, at), step_at(other, i)))
      at++;
    if (at == model->waiting->len)
      return false;
  }
  return true;
}

/* Returns false if the next steps are too costly to work out. */
static bool take(lc_model *model, lc_step step, const program *js) {
  g_autoptr(GPtrArray) states = lc_states_new();
  while (model->waiting->len > 0) {
    lc_state *state = lc_states_take(model->waiting);
    if (is_same(state->step, step))
      lc_states_merge(states, state, &(lc_merging){0});
    else
      lc_state_free(state);
  }
  while (states->len > 0)
    lc_effects_apply(model, lc_states_take(states), js->effects, js->count, js->queued);
  for (int moves = 0; lc_loop_advance(model); moves++)
    if (moves > MOST_MOVES)
      return false;
  return true;
}

/* Returns the number of steps on which the models agree, or -1 if they come to differ. */
static int follow(lc_model *plain, lc_model *fast, program *js) {
  g_ptr_array_add(plain->waiting, lc_clock_start(plain->lag));
  g_ptr_array_add(fast->waiting, lc_clock_start(fast->lag));
  int steps = 0;
  for (; steps < STEPS && plain->waiting->len > 0; steps++) {
    gint32 choice = g_rand_int_range(js->random, 0, (gint32)plain->waiting->len);
    lc_step step = step_at(plain, (guint)choice);
    if (step.kind != LC_STEP_LOAD)
      run(js, step);
    if (step.kind == LC_STEP_EXIT || !take(plain, step, js) || !take(fast, step, js))
      break;
    if (!offers_all(fast, plain) || !(fast->merging.gains || offers_all(plain, fast)))
      return -1;
  }
  return steps;
}

static int compare_history(guint32 seed, lc_merging merging) {
  static const char *const releases[] = {"10", "18", "22"};
  static const double lags[] = {0, 1, 2, 3, 5, INFINITY};
  lc_release release;
  lc_release_parse(releases[seed % G_N_ELEMENTS(releases)], NULL, &release);
  lc_profile profile = lc_profile_of(&release);
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  program js = {random, .is_node_10 = profile.on[LC_alarm_per_list]};
  double lag = lags[g_rand_int_range(random, 0, G_N_ELEMENTS(lags))];
  lc_model plain = {&profile, lag, one_in(&js, 2), .plain = true};
  lc_model fast = {&profile, merging.keeps_order_only ? INFINITY : lag, plain.odd,
                   .merging = merging, .most_hot = g_rand_int_range(random, 1, 6)};
  lc_loop_init(&plain);
  lc_loop_init(&fast);
  int steps = follow(&plain, &fast, &js);
  lc_loop_clear(&plain);
  lc_loop_clear(&fast);
  return steps;
}

/* Returns the first seed that shows a difference or a leak, or -1. LOOPCHECK_HISTORIES says how
 * many to try. */
static int first_failure(lc_merging merging) {
  const char *asked = g_getenv("LOOPCHECK_HISTORIES");
  int histories = asked ? (int)g_ascii_strtoll(asked, NULL, 10) : HISTORIES;
  int total = 0;
  for (int seed = 0; seed < histories; seed++) {
    int steps = compare_history((guint32)seed, merging);
    if (steps < 0 || lc_treap_total_bytes() > 0)
      return seed;
    total += steps;
  }
  g_assert_cmpint(total, >, histories * STEPS / 3);
  return -1;
}

static void compare(lc_merging merging) {
  int seed = first_failure(merging);
  cr_assert(seed < 0, "seed %d", seed);
}

Test(timer_tiers, offer_the_steps_of_the_plain_model) {
  compare((lc_merging){0});
}

Test(timer_tiers, lose_no_step_when_zones_always_merge) {
  compare((lc_merging){.gains = true});
}

Test(timer_tiers, lose_no_step_when_only_order_is_kept) {
  compare((lc_merging){.gains = true, .keeps_order_only = true});
}
