#include "check.h"

enum { ENTER = LC_POINT_ENTER, TAKE_BATCH, AFTER_CALLBACK, CHOOSE, RUN, FINISH };

static lc_immediate *immediate_at(const lc_state *state, int index) {
  return LC_AT(state, LC_IMMEDIATES, lc_immediate, index);
}

static bool next_is_cleared(const lc_state *state) {
  return immediate_at(state, state->at.immediates_done)->flags & LC_IMMEDIATE_CLEARED;
}

/* Only those that are ref'd hold the loop and keep poll awake (immediate-unref). */
static void set_ref(lc_state *state, lc_immediate *immediate, bool refed) {
  state->at.immediate_refs += refed - (immediate->flags & LC_IMMEDIATE_REFED);
  immediate->flags = lc_with_flag(immediate->flags, LC_IMMEDIATE_REFED, refed);
}

/* It stays in the queue for now, but its id is free for another. */
static void retire(lc_state *state, lc_immediate *immediate) {
  set_ref(state, immediate, false);
  immediate->id = 0;
}

/* Programs mostly reach for the newest or the oldest, so this looks from both ends. */
static lc_immediate *find(const lc_state *state, int32_t id) {
  lc_immediate *oldest = immediate_at(state, state->at.immediates_done);
  lc_immediate *newest = immediate_at(state, lc_length(state, LC_IMMEDIATES) - 1);
  while (oldest->id != id && newest->id != id) {
    oldest++;
    newest--;
  }
  return oldest->id == id ? oldest : newest;
}

static void skip_cleared(lc_state *state) {
  while (state->at.left > 0 && next_is_cleared(state)) {
    state->at.left--;
    state->at.immediates_done++;
  }
}

static void forget_done(lc_state *state) {
  lc_remove(state, LC_IMMEDIATES, 0, state->at.immediates_done);
  state->at.immediates_done = 0;
}

/* (drain-on-check) */
static void enter(lc_model *model, lc_state *state) {
  if (state->at.queued && lc_has(model->profile, LC_drain_before_check))
    lc_drain(model, state, TAKE_BATCH);
  else
    lc_go(model, state, TAKE_BATCH);
}

/* An immediate that is set from here on waits for the next batch. (immediate-fifo,
 * immediate-next-iteration) */
static void take_batch(lc_model *model, lc_state *state) {
  bool resumed = state->at.ran_callback;
  forget_done(state);
  state->at.threw = false;
  state->at.left = lc_length(state, LC_IMMEDIATES);
  skip_cleared(state);
  if (state->at.left > 0)
    lc_go(model, state, RUN);
  else if (resumed)
    lc_drain(model, state, FINISH);
  else
    lc_go(model, state, FINISH);
}

/* After a throw Node calls its check function again, which has no drain before its first
 * callback, and which takes a new batch if the old one is spent. (throw-resumes-immediates) */
static void after_callback(lc_model *model, lc_state *state) {
  if (!state->at.threw)
    lc_go(model, state, CHOOSE);
  else
    lc_go(model, state, state->at.left > 0 ? RUN : TAKE_BATCH);
}

/* (drain-between-immediates) */
static void choose(lc_model *model, lc_state *state) {
  skip_cleared(state);
  if (state->at.left == 0)
    lc_drain(model, state, FINISH);
  else if (state->at.queued && !lc_has(model->profile, LC_alarm_per_list) &&
           model->mistake != LC_MISTAKE_NO_DRAIN_BETWEEN_IMMEDIATES)
    lc_drain(model, state, RUN);
  else
    lc_go(model, state, RUN);
}

static void run(lc_model *model, lc_state *state) {
  if (next_is_cleared(state)) {
    if (state->at.threw)
      lc_give_up(model, state,
                 "an exception left Node about to run a cleared immediate, after which it raises "
                 "its own TypeError without end");
    else
      lc_go(model, state, CHOOSE);
    return;
  }
  lc_immediate *next = immediate_at(state, state->at.immediates_done);
  int32_t id = next->id;
  retire(state, next);
  state->at.left--;
  state->at.immediates_done++;
  state->at.ran_callback = true;
  lc_run(model, state, LC_STEP_IMMEDIATE, id, AFTER_CALLBACK);
}

static void finish(lc_model *model, lc_state *state) {
  forget_done(state);
  state->at.ran_callback = false;
  lc_go(model, state, LC_POINT_LEAVE);
}

void lc_check_phase(lc_model *model, lc_state *state) {
  static void (*const points[])(lc_model *, lc_state *) = {
      [ENTER] = enter,
      [TAKE_BATCH] = take_batch,
      [AFTER_CALLBACK] = after_callback,
      [CHOOSE] = choose,
      [RUN] = run,
      [FINISH] = finish,
  };
  points[state->at.point](model, state);
}

void lc_check_set(lc_state *state, int32_t id) {
  lc_append(state, LC_IMMEDIATES, &(lc_immediate){id, LC_IMMEDIATE_REFED});
  state->at.immediate_refs++;
}

void lc_check_ref(lc_state *state, int32_t id, bool refed) {
  set_ref(state, find(state, id), refed);
}

/* It is skipped when its turn comes, even in the running batch (immediate-clear). */
void lc_check_clear(lc_state *state, int32_t id) {
  lc_immediate *immediate = find(state, id);
  retire(state, immediate);
  immediate->flags |= LC_IMMEDIATE_CLEARED;
}

/* Node settles on the next immediate as the exception leaves the last one. */
void lc_check_threw(lc_state *state) {
  if (state->at.phase == LC_PHASE_CHECK && state->at.point == AFTER_CALLBACK)
    skip_cleared(state);
}
