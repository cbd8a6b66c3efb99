#include "effects.h"

#include "chain.h"
#include "check.h"
#include "clock.h"
#include "handles.h"
#include "lists.h"
#include "pool.h"
#include "states.h"
#include "timers.h"

/* A step that reads the clock often is tidied each time that its zone has grown by a quarter and
 * this many variables, which is also how far it can get past the limit on memory. */
enum { READINGS_BETWEEN_TIDIES = 32 };

/* The hull of the runs in which many intervals re-arm can have an anchor for each of them. */
enum { MOST_ANCHORS_OF_A_HULL = 96 };

/* Returns a second state if the effect can go two ways. Counts `*timers_left` down. */
static lc_state *apply(lc_model *model, lc_state *state, const lc_effect *effect,
                       size_t *timers_left) {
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
  case LC_EFFECT_THREW:
    state->at.threw = true;
    lc_check_threw(state);
    break;
  case LC_EFFECT_TURN_CONTINUES:
    state->at.drain_follows = true;
    state->at.turn_continues = true;
    break;
  case LC_EFFECT_TIMER_SET:
    lc_lists_set(model, state, effect, (*timers_left)--);
    break;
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
  case LC_EFFECT_STATELESS:
    break;
  case LC_EFFECT_REQUESTS:
    state->at.requests += effect->value;
    break;
  default:
    lc_handles_apply(state, effect);
  }
  return NULL;
}

/* Whether the program has read the clock and not yet waited, so a later step may wait from then. */
static bool leaves_wait_open(const lc_state *state) {
  return state->at.waited == 0;
}

static void limit_anchors(lc_state *state, int most) {
  if (lc_length(state, LC_ANCHORS) > most)
    lc_clock_tidy(state);
  if (lc_length(state, LC_ANCHORS) > most)
    lc_chain_thin_out(state);
}

static int next_tidy(const lc_state *state) {
  return state->zone.size + state->zone.size / 4 + READINGS_BETWEEN_TIDIES;
}

/* NOLINTNEXTLINE(misc-no-recursion): only once, since a step repeats one interval at most. */
void lc_effects_apply(lc_model *model, lc_state *state, const lc_effect *effects, size_t count,
                      bool queued) {
  if (model->seen->len > 0)
    g_ptr_array_set_size(model->seen, 0);
  size_t timers_left = 0;
  for (size_t i = 0; i < count; i++)
    timers_left += effects[i].kind == LC_EFFECT_TIMER_SET;
  int tidy_at = next_tidy(state);
  for (size_t i = 0; i < count; i++) {
    lc_state *other = apply(model, state, &effects[i], &timers_left);
    if (other)
      lc_effects_apply(model, other, effects + i + 1, count - i - 1, queued);
    if (state->zone.size < tidy_at && i + 1 < count)
      continue;
    if (state->zone.size >= tidy_at)
      lc_clock_tidy(state);
    tidy_at = next_tidy(state);
    if (!lc_has_room(model, state, 1)) {
      lc_state_free(state);
      return;
    }
  }
  lc_lists_settle(model, state);
  if (model->merging.gains)
    limit_anchors(state, model->most_hot ? 2 * model->most_hot : MOST_ANCHORS_OF_A_HULL);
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
