#include "clock.h"

#include "chain.h"

#include <math.h>

/* NEXT is the next reading, and has only lower bounds. DEADLINE is when the process must be asleep
 * again, and has only upper bounds. The zone always allows NEXT <= DEADLINE. */
enum { NEXT, DEADLINE, FIXED_VARIABLES };

static const lc_time next = {NEXT, 0};
static const lc_time deadline = {DEADLINE, 0};

static void set_deadline(lc_zone *zone, double lag) {
  lc_time limit = {NEXT, lag};
  lc_zone_assign(zone, DEADLINE, limit, limit);
  lc_zone_drop_lower_bounds(zone, DEADLINE);
  lc_zone_drop_upper_bounds(zone, NEXT);
}

lc_state *lc_clock_start(double lag) {
  lc_state *state = g_new0(lc_state, 1);
  for (int var = 0; var < FIXED_VARIABLES; var++)
    lc_zone_add(&state->zone);
  *lc_zone_bound(&state->zone, DEADLINE, NEXT) = lag;
  return state;
}

double lc_clock_elapsed(const lc_state *state) {
  return LC_CLOCK_HORIZON - *lc_zone_bound(&state->zone, DEADLINE, NEXT);
}

void lc_clock_read_again(lc_state *state, int var) {
  lc_zone *zone = &state->zone;
  lc_zone_assign(zone, var, next, deadline);
  *lc_zone_bound(zone, var, DEADLINE) = INFINITY;
  *lc_zone_bound(zone, var, NEXT) = 0;
  *lc_zone_bound(zone, NEXT, var) = INFINITY;
}

int lc_clock_read(lc_state *state) {
  int var = lc_zone_add(&state->zone);
  lc_clock_read_again(state, var);
  return var;
}

int lc_clock_between(lc_state *state, lc_time least, lc_time most) {
  int var = lc_zone_add(&state->zone);
  lc_zone_assign(&state->zone, var, least, most);
  return var;
}

void lc_clock_begin_wait(lc_state *state) {
  if (state->at.wait_start == LC_NO_VAR)
    state->at.wait_start = lc_zone_add(&state->zone);
  lc_clock_read_again(state, state->at.wait_start);
  state->at.waited = 0;
}

void lc_clock_wait(lc_state *state, int32_t ms, bool moves_deadline) {
  lc_zone *zone = &state->zone;
  for (int var = 0; moves_deadline && var < zone->size; var++)
    if (var != DEADLINE)
      *lc_zone_bound(zone, DEADLINE, var) += ms - state->at.waited;
  state->at.waited = ms;

  /* The program's clock and the loop's do not tick together, which can cost one tick. */
  lc_zone_require(zone, (lc_time){state->at.wait_start, ms - 1}, &next, 1);
}

bool lc_clock_allows(const lc_state *state, lc_time early, const lc_time *late, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (!lc_zone_allows(&state->zone, early, late[i]))
      return false;
  return true;
}

lc_state *lc_clock_suppose(const lc_state *state, lc_time early, const lc_time *late,
                           size_t count) {
  if (!lc_clock_allows(state, early, late, count))
    return NULL;
  lc_state *copy = lc_state_copy(state);
  lc_zone_require(&copy->zone, early, late, count);
  return copy;
}

lc_state *lc_clock_require(lc_state *state, lc_time early, const lc_time *late, size_t count) {
  if (!lc_clock_allows(state, early, late, count)) {
    lc_state_free(state);
    return NULL;
  }
  lc_zone_require(&state->zone, early, late, count);
  return state;
}

lc_state *lc_clock_sleep(const lc_state *state, const lc_time *alarms, size_t count, double lag) {
  lc_state *asleep = lc_clock_suppose(state, (lc_time){NEXT, 1}, alarms, count);
  if (!asleep)
    return NULL;
  lc_zone_drop_upper_bounds(&asleep->zone, NEXT);
  lc_zone_require(&asleep->zone, next, alarms, count);
  set_deadline(&asleep->zone, lag);
  return asleep;
}

bool lc_clock_has_passed(const lc_state *state, lc_time time) {
  return lc_zone_implies(&state->zone, time, next);
}

bool lc_clock_may_be_late(const lc_state *state, int var) {
  const lc_zone *zone = &state->zone;
  for (int other = FIXED_VARIABLES; other < zone->size; other++)
    if (other != var && *lc_zone_bound(zone, var, other) < *lc_zone_bound(zone, DEADLINE, other))
      return false;
  return true;
}

lc_split lc_clock_split(lc_state *state, lc_time early, lc_time late) {
  if (lc_zone_implies(&state->zone, early, late))
    return (lc_split){state, NULL};
  if (!lc_zone_allows(&state->zone, early, late))
    return (lc_split){NULL, state};
  lc_state *no = lc_clock_suppose(state, (lc_time){late.var, late.plus + 1}, &early, 1);
  return (lc_split){lc_clock_require(state, early, &late, 1), no};
}

typedef struct {
  int *renamed; /* By old number */
  int *kept;    /* By new number */
  int count;
} numbering;

static void keep(numbering *names, int32_t *var) {
  if (*var == LC_NO_VAR || lc_is_mark(*var))
    return;
  if (names->renamed[*var] == LC_NO_VAR) {
    names->renamed[*var] = names->count;
    names->kept[names->count++] = *var;
  }
  *var = names->renamed[*var];
}

void lc_clock_tidy(lc_state *state) {
  int size = state->zone.size;
  if (size == FIXED_VARIABLES)
    return;
  int *tables = g_new0(int, 2 * (size_t)size);
  numbering names = {tables, tables + size, FIXED_VARIABLES};
  names.kept[DEADLINE] = DEADLINE;

  for (int i = 0; i < lc_length(state, LC_TIMERS); i++)
    keep(&names, &LC_AT(state, LC_TIMERS, lc_timer, i)->start);
  for (int i = 0; i < lc_length(state, LC_LISTS); i++)
    keep(&names, &LC_AT(state, LC_LISTS, lc_list, i)->start);
  keep(&names, &state->at.wait_start);
  keep(&names, &state->at.alarm_set);
  keep(&names, &state->at.now);
  keep(&names, &state->at.cached);
  keep(&names, &state->at.repeat_start);
  lc_zone_project(&state->zone, names.kept, lc_chain_tidy(state, names.kept, names.count));
  g_free(tables);
}
