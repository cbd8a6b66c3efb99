#include "keep_alive.h"

bool lc_uses_http(lc_program *program) {
  return g_hash_table_contains(program->notes->apis, lc_program_text(program, "http"));
}

/* To close a connection takes turns of the loop. Those could run what is unreferenced, or drain
 * what an exception has left queued. A timer with the same delay would share their list. */
static bool shows(const lc_effect *effect) {
  switch (effect->kind) {
  case LC_EFFECT_KEEP_ALIVE_SHOWS:
  case LC_EFFECT_THREW:
    return true;
  case LC_EFFECT_TIMER_SET:
  case LC_EFFECT_TIMER_REPEAT:
    return !(effect->flags & LC_KEEPS_ALIVE) &&
           (!(effect->flags & LC_TIMER_REFED) ||
            (effect->value >= LC_KEEP_ALIVE_LEAST_MS && effect->value <= LC_KEEP_ALIVE_MOST_MS));
  case LC_EFFECT_TIMER_REF:
  case LC_EFFECT_IMMEDIATE_REF:
  case LC_EFFECT_HANDLE_REF:
    return !effect->value && !(effect->flags & LC_KEEPS_ALIVE);
  default:
    return false;
  }
}

/* As when the library's own timer is muted. */
static bool is_undone(const lc_effect *effect, const lc_effect *next) {
  return effect->kind == LC_EFFECT_TIMER_REF && next->kind == effect->kind &&
         next->id == effect->id;
}

bool lc_shows_keep_alive(const lc_result *result) {
  const lc_effect *effects = result->effects;
  for (uint32_t i = 0; i < result->effect_count; i++)
    if (shows(&effects[i]) &&
        !(i + 1 < result->effect_count && is_undone(&effects[i], &effects[i + 1])))
      return true;
  return false;
}

/* Setting a timer reads the loop's clock, which can bring about a second pass over the timers. One
 * that is cleared at once does the same. */
void lc_omit_keep_alive(const lc_result *result, GArray *effects) {
  effects->len = 0;
  for (uint32_t i = 0; i < result->effect_count; i++) {
    lc_effect effect = result->effects[i];
    if (effect.kind == LC_EFFECT_TIMER_SET && effect.flags & LC_KEEPS_ALIVE) {
      effect = (lc_effect){LC_EFFECT_TIMER_SET, effect.id, INT32_MAX, LC_TIMER_REFED};
      g_array_append_val(effects, effect);
      effect.kind = LC_EFFECT_TIMER_CLEAR;
    }
    g_array_append_val(effects, effect);
  }
}
