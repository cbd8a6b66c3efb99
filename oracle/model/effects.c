#include "effects.h"

#include "check.h"
#include "clock.h"
#include "handles.h"
#include "lists.h"
#include "pool.h"
#include "states.h"
#include "timers.h"

/* A zone grows as the square of this, and the time for a step with it. */
enum { MOST_READINGS = 2000 };

/* Timers of one delay, set with nothing between them that touches a timer or the clock. */
typedef struct {
  int32_t delay;
  int length;
} row_of_timers;

static void set_timer(const lc_model *model, lc_state *state, const lc_effect *effect,
                      row_of_timers *row) {
  if (row->delay != effect->value)
    *row = (row_of_timers){effect->value, 0};
  lc_lists_set(state, effect, row->length++ >= 2 && !model->plain);
}

/* Returns a second state if the effect can go two ways. */
static lc_state *apply_timed(lc_model *model, lc_state *state, const lc_effect *effect) {
  switch (effect->kind) {
  case LC_EFFECT_WAIT_BEGIN:
    lc_clock_begin_wait(state);
    break;
  case LC_EFFECT_WAIT:
    lc_clock_wait(state,
                  model->timed && !(effect->flags & LC_WAIT_BLOCKS) ? MIN(effect->value, 1)
                                                                    : effect->value,
                  !model->timed);
    break;
  case LC_EFFECT_TIMER_REPEAT:
    return lc_timers_repeat(model, state, effect);
  case LC_EFFECT_TIMER_UNLINK:
    lc_lists_unlink(state, effect->id);
    break;
  case LC_EFFECT_TIMER_CLEAR:
    lc_lists_clear(model, state, effect);
    break;
  default:
    g_assert_not_reached();
  }
  return NULL;
}

static lc_state *apply(lc_model *model, lc_state *state, const lc_effect *effect,
                       row_of_timers *row) {
  switch (effect->kind) {
  case LC_EFFECT_THREW:
    state->at.threw = true;
    lc_check_threw(state);
    break;
  case LC_EFFECT_TURN_CONTINUES:
    state->at.drain_follows = true;
    state->at.turn_continues = true;
    break;
  case LC_EFFECT_TIMER_SET:
    set_timer(model, state, effect, row);
    break;
  case LC_EFFECT_WAIT_BEGIN:
  case LC_EFFECT_WAIT:
  case LC_EFFECT_TIMER_REPEAT:
  case LC_EFFECT_TIMER_UNLINK:
  case LC_EFFECT_TIMER_CLEAR:
    row->length = 0;
    return apply_timed(model, state, effect);
  case LC_EFFECT_TIMER_REF:
    lc_lists_ref(state, effect->id, effect->value);
    break;
  case LC_EFFECT_IMMEDIATE_SET:
    lc_check_set(state, effect->id);
    break;
  case LC_EFFECT_IMMEDIATE_CLEAR:
    lc_check_clear(state, effect->id);
    break;
  case LC_EFFECT_IMMEDIATE_REF:
    lc_check_ref(state, effect->id, effect->value);
    break;
  case LC_EFFECT_JOB:
    lc_pool_submit(state, effect);
    break;
  case LC_EFFECT_POOL_START:
    state->at.threads = effect->value;
    break;
  case LC_EFFECT_OUTPUT_BACKLOG:
    state->at.output_backlog = true;
    break;
  case LC_EFFECT_KEEP_ALIVE_SHOWS:
    break;
  case LC_EFFECT_REQUESTS:
    state->at.requests += effect->value;
    break;
  default:
    lc_handles_apply(state, effect);
  }
  return NULL;
}

/* Whether the step leaves a reading that a later step may still wait on. */
static bool leaves_wait_open(const lc_state *state) {
  return state->at.waited == 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): only once, since a step repeats one interval at most. */
void lc_effects_apply(lc_model *model, lc_state *state, const lc_effect *effects, size_t count,
                      bool queued) {
  row_of_timers row = {0};
  int tidy_at = 2 * state->zone.size + 64;
  for (size_t i = 0; i < count; i++) {
    lc_state *other = apply(model, state, &effects[i], &row);
    if (other)
      lc_effects_apply(model, other, effects + i + 1, count - i - 1, queued);
    if (state->zone.size < MIN(tidy_at, MOST_READINGS))
      continue;
    lc_clock_tidy(state);
    tidy_at = 2 * state->zone.size + 64;
    if (state->zone.size > MOST_READINGS * 3 / 4) {
      lc_give_up(model, state,
                 "more than 1,500 timers wait at once, not counting those set in a "
                 "row with one delay");
      return;
    }
  }
  state->at.queued = queued;
  if (!leaves_wait_open(state))
    state->at.wait_start = state->at.waited = 0;
  if (model->plain) {
    lc_clock_tidy(state);
    g_ptr_array_add(model->running, state);
  } else {
    lc_states_merge(model->running, state, &model->merging);
  }
}
