#include "schedule.h"

typedef struct {
  int32_t id; /* First, for g_int_hash() */
  double due;

  /* A timer that was chosen before a drain runs next even if the drain refreshes it. So these say
   * when it was due before the drain, and how many steps the schedule had with that. */
  double was_due;
  uint32_t refreshed_at;
} timer;

lc_schedule lc_schedule_new(void) {
  return (lc_schedule){.timers = g_hash_table_new_full(g_int_hash, g_int_equal, g_free, NULL)};
}

lc_schedule lc_schedule_copy(const lc_schedule *schedule) {
  lc_schedule copy = lc_schedule_new();
  copy.now = schedule->now;
  copy.wait_start = schedule->wait_start;
  copy.steps = schedule->steps;
  GHashTableIter each;
  g_hash_table_iter_init(&each, schedule->timers);
  for (void *waiting = NULL; g_hash_table_iter_next(&each, &waiting, NULL);)
    g_hash_table_add(copy.timers, g_memdup2(waiting, sizeof(timer)));
  return copy;
}

void lc_schedule_clear(lc_schedule *schedule) {
  g_clear_pointer(&schedule->timers, g_hash_table_unref);
}

static double due_if_next(const lc_schedule *self, const timer *waiting) {
  return !waiting ? 0 : waiting->refreshed_at == self->steps ? waiting->was_due : waiting->due;
}

static void set_timer(lc_schedule *self, int32_t id, double due, bool is_in_drain) {
  const timer *old = g_hash_table_lookup(self->timers, &id);
  timer set = {id, due, old && is_in_drain ? due_if_next(self, old) : due, self->steps};
  g_hash_table_add(self->timers, g_memdup2(&set, sizeof set));
}

void lc_schedule_step(lc_schedule *self, const lc_node *node) {
  if (node->step.kind == LC_STEP_TIMER) {
    self->now =
        MAX(self->now, due_if_next(self, g_hash_table_lookup(self->timers, &node->step.id)));
    g_hash_table_remove(self->timers, &node->step.id);
  }
  self->steps++;
  double began = self->now;
  for (uint32_t i = 0; i < node->result.effect_count; i++) {
    lc_effect effect = node->result.effects[i];
    if (effect.kind == LC_EFFECT_WAIT_BEGIN)
      self->wait_start = self->now;
    else if (effect.kind == LC_EFFECT_WAIT && effect.flags & LC_WAIT_BLOCKS)
      self->now = MAX(self->now, self->wait_start + effect.value - 1); /* As lc_clock_wait() does */
    else if (effect.kind == LC_EFFECT_TIMER_REPEAT)
      set_timer(self, effect.id, began + effect.value, false);
    else if (effect.kind == LC_EFFECT_TIMER_SET)
      set_timer(self, effect.id, self->now + effect.value, node->step.kind == LC_STEP_DRAIN);
    else if (effect.kind == LC_EFFECT_TIMER_CLEAR)
      g_hash_table_remove(self->timers, &effect.id);
  }
}

bool lc_schedule_meet(lc_schedule *self, const lc_schedule *other) {
  bool has_changed = other->now < self->now || other->wait_start < self->wait_start;
  self->now = MIN(self->now, other->now);
  self->wait_start = MIN(self->wait_start, other->wait_start);
  GHashTableIter each;
  g_hash_table_iter_init(&each, self->timers);
  for (void *key = NULL; g_hash_table_iter_next(&each, &key, NULL);) {
    timer *ours = key;
    const timer *theirs = g_hash_table_lookup(other->timers, key);
    timer met = {ours->id, MIN(ours->due, theirs ? theirs->due : 0),
                 MIN(due_if_next(self, ours), due_if_next(other, theirs)), self->steps};
    has_changed |= met.due < ours->due || met.was_due < due_if_next(self, ours);
    *ours = met;
  }
  return has_changed;
}

double lc_duration_at_least(lc_history run) {
  g_autofree lc_node **nodes = lc_history_nodes(run);
  lc_schedule schedule = lc_schedule_new();
  for (lc_node **node = nodes; *node; node++)
    lc_schedule_step(&schedule, *node);
  lc_schedule_clear(&schedule);
  return schedule.now;
}

double lc_duration_at_most(lc_history run) {
  g_autofree lc_node **nodes = lc_history_nodes(run);
  double ms = 0;
  for (lc_node **node = nodes; *node; node++) {
    for (uint32_t i = 0; i < (*node)->result.effect_count; i++) {
      lc_effect effect = (*node)->result.effects[i];
      if (effect.kind == LC_EFFECT_TIMER_SET || effect.kind == LC_EFFECT_TIMER_REPEAT ||
          effect.kind == LC_EFFECT_WAIT)
        ms += effect.value + 1.0;
    }
  }
  return ms;
}
