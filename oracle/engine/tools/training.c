#include "training.h"

#include "../host.h"

enum { MOST_STEPS = 2000, MOST_HANDLES = 64, LONGEST_DELAY_MS = 100 };

typedef struct {
  lc_step waiting[MOST_STEPS];
  int added;
  bool is_ready[MOST_HANDLES], is_watched[MOST_HANDLES];
} schedule;

static void add(schedule *self, lc_step_kind kind, int32_t id) {
  if (self->added < MOST_STEPS)
    self->waiting[self->added++] = (lc_step){kind, id, 0};
}

static void note(schedule *self, lc_effect effect) {
  static const lc_step_kind asks_for[] = {[LC_EFFECT_IMMEDIATE_SET] = LC_STEP_IMMEDIATE,
                                          [LC_EFFECT_JOB] = LC_STEP_JOB,
                                          [LC_EFFECT_HANDLE_WAKE] = LC_STEP_POLL_TURN,
                                          [LC_EFFECT_HANDLE_FEED] = LC_STEP_PENDING_TURN,
                                          [LC_EFFECT_HANDLE_CLOSE] = LC_STEP_CLOSE_TURN};
  if (effect.kind < G_N_ELEMENTS(asks_for) && asks_for[effect.kind])
    add(self, asks_for[effect.kind], effect.id);
  if (effect.kind == LC_EFFECT_TIMER_SET && effect.value <= LONGEST_DELAY_MS)
    add(self, LC_STEP_TIMER, effect.id);
  if (effect.kind == LC_EFFECT_HANDLE_READY)
    self->is_ready[effect.id % MOST_HANDLES] = effect.value;
  if (effect.kind == LC_EFFECT_HANDLE_WATCH || effect.kind == LC_EFFECT_HANDLE_CLOSE)
    self->is_watched[effect.id % MOST_HANDLES] =
        effect.value && effect.kind != LC_EFFECT_HANDLE_CLOSE;
}

/* Also runs the drain that follows, and the rest of a turn. Returns false once the run has ended.
 */
static bool run(schedule *self, lc_engine *engine, lc_step step) {
  lc_result result = lc_engine_run(engine, step);
  bool continues = false;
  for (uint32_t i = 0; i < result.effect_count; i++) {
    continues |= result.effects[i].kind == LC_EFFECT_TURN_CONTINUES;
    note(self, result.effects[i]);
  }
  return result.end == LC_END_NONE &&
         (!result.queued || run(self, engine, (lc_step){.kind = LC_STEP_DRAIN})) &&
         (!continues || run(self, engine, (lc_step){.kind = LC_STEP_RESUME_TURN}));
}

void lc_training_run(void *engine) {
  static schedule self;
  add(&self, LC_STEP_LOAD, 0);
  add(&self, LC_STEP_MAIN, 0);
  for (int done = 0; done < self.added; done++) {
    if (!run(&self, engine, self.waiting[done]))
      return;
    for (int32_t id = 0; done + 1 == self.added && id < MOST_HANDLES; id++)
      if (self.is_ready[id] && self.is_watched[id])
        add(&self, LC_STEP_POLL_TURN, id);
  }
  run(&self, engine, (lc_step){.kind = LC_STEP_BEFORE_EXIT});
  run(&self, engine, (lc_step){.kind = LC_STEP_EXIT});
}
