#include "flow.h"

#include "clock.h"

enum { DEFAULT_MEMORY_MIB = 256 };

/* One move can make several copies of a zone before the search looks at the memory again. */
enum { FEWEST_COPIES = 8 };

void lc_go(lc_model *model, lc_state *state, int point) {
  if (!state)
    return;
  state->at.point = point;
  g_ptr_array_add(model->running, state);
}

static void wait_in(GPtrArray *place, lc_model *model, lc_state *state, int point) {
  bool alone = model->running->len == 0 && model->meeting->len == 0 && place->len == 0;
  if (!state || alone || model->plain) {
    lc_go(model, state, point);
    return;
  }
  state->at.point = point;

  /* Distances are forgotten only at steps. Between two, they are what ends the silent moves: a list
   * that was found not to be due must stay so until the clock is read again. */
  lc_merging merging = model->merging;
  merging.keeps_order_only = false;
  lc_states_merge(place, state, &merging);
  model->merging.lost = merging.lost;
}

void lc_meet(lc_model *model, lc_state *state, int point) {
  wait_in(model->meeting, model, state, point);
}

void lc_gather(lc_model *model, lc_state *state, int point) {
  wait_in(model->gathering, model, state, point);
}

void lc_go_once(lc_model *model, lc_state *state, int point) {
  state->at.point = point;
  lc_zone_keep_order(&state->zone);
  lc_clock_tidy(state);
  for (guint i = 0; i < model->seen->len; i++) {
    if (lc_state_includes(model->seen->pdata[i], state)) {
      lc_state_free(state);
      return;
    }
  }
  g_ptr_array_add(model->seen, lc_state_copy(state));
  lc_meet(model, state, point);
}

void lc_run(lc_model *model, lc_state *state, lc_step_kind kind, int32_t id, int point) {
  if (!state)
    return;
  state->at.point = point;
  state->at.threw = false;
  state->step = (lc_step){.kind = kind, .id = id};
  g_ptr_array_add(model->waiting, state);
}

void lc_call(lc_model *model, lc_state *state, lc_step_kind kind, int32_t id, int point) {
  state->at.drain_follows = true;
  lc_run(model, state, kind, id, point);
}

void lc_drain(lc_model *model, lc_state *state, int point) {
  if (!state)
    return;
  state->at.threw = false;
  if (state->at.queued)
    lc_run(model, state, LC_STEP_DRAIN, 0, point);
  else
    lc_go(model, state, point);
}

bool lc_has_room(lc_model *model, const lc_state *state, size_t copies) {
  size_t size = (size_t)state->zone.size;
  size_t bytes = MAX(copies, FEWEST_COPIES) * size * size * sizeof(double) + lc_treap_total_bytes();
  if (bytes >> 20 < (size_t)(model->memory_mib ? model->memory_mib : DEFAULT_MEMORY_MIB))
    return true;
  model->undecided = "the start times of so many timers exceed the limit on memory (--max-memory)";
  model->merging.lost = true; /* Under another bound on lag, the zone may be smaller. */
  return false;
}

void lc_give_up(lc_model *model, lc_state *state, const char *reason) {
  model->undecided = reason;
  lc_state_free(state);
}
