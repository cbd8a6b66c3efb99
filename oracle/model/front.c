#include "front.h"

#include "chain.h"
#include "cold.h"
#include "lists.h"

enum { SPARE_MEMBERS = 16 };

/* The latest that a list's start can really be, or LC_NO_VAR if that is not known. An interval can
 * start before the timers ahead of it, so as a head it tells nothing about earlier heads. */
static lc_reading latest_start(const lc_model *model, const lc_state *state, const lc_list *list) {
  if (!lc_lists_are_vague(model))
    return list->start;
  if (list->flags & LC_LIST_DELETED)
    return LC_NO_VAR;
  lc_timer head = lc_lists_head(state, list->delay);
  return head.start == list->start || !(head.flags & LC_TIMER_REPEATS) ? head.start : LC_NO_VAR;
}

/* Whether a member of the front certainly expires before `due`. */
static bool is_ruled_out(const lc_front *front, const lc_state *state, lc_due due) {
  lc_time least = lc_chain_floor(state, due);
  least.plus--;
  for (size_t i = 0; i < front->count; i++) {
    const lc_contender *member = &front->members[i];
    if (!(member->flags & LC_LIST_DELETED) && member->latest.var != LC_NO_VAR &&
        lc_zone_implies(&state->zone, member->latest, least))
      return true;
  }
  return false;
}

static void add(lc_front *front, lc_state *state, const lc_list *list, lc_reading latest,
                int64_t age) {
  if (front->count == front->capacity) {
    front->capacity = 2 * front->count + SPARE_MEMBERS;
    front->members = g_renew(lc_contender, front->members, front->capacity);
  }
  lc_contender *member = &front->members[front->count++];
  *member = (lc_contender){.is_vague = latest != list->start,
                           .delay = list->delay,
                           .start = list->start,
                           .flags = list->flags,
                           .age = age};
  member->earliest = lc_chain_time(state, (lc_due){list->start, list->delay});
  member->latest =
      member->is_vague ? lc_chain_time(state, (lc_due){latest, list->delay}) : member->earliest;
}

static bool add_hot_lists(lc_model *model, lc_state *state, lc_front *front, bool with_marks) {
  for (int i = 0; i < lc_length(state, LC_LISTS); i++) {
    const lc_list *list = lc_list_at(state, i);
    if (lc_is_mark(list->start) != with_marks ||
        (with_marks && is_ruled_out(front, state, (lc_due){list->start, list->delay})))
      continue;
    int64_t age = list->rank || lc_lists_are_vague(model) ? list->rank : (int64_t)INT32_MAX + 1 + i;
    add(front, state, list, latest_start(model, state, list), age);
    if (with_marks && !lc_has_room(model, state, 1))
      return false;
  }
  return true;
}

/* Walks the Pareto front by rising delay, and so by falling start. */
static bool add_cold_lists(lc_model *model, lc_state *state, lc_front *front) {
  int32_t before = INT32_MAX;
  for (lc_list list = lc_cold_next_list(state, 0, before); list.delay > 0;
       list = lc_cold_next_list(state, list.delay, before)) {
    lc_reading latest = latest_start(model, state, &list);
    if (lc_is_mark(latest))
      before = MIN(before, lc_mark_of(latest));
    if (!is_ruled_out(front, state, (lc_due){list.start, list.delay}))
      add(front, state, &list, latest, list.rank);
    else if (is_ruled_out(front, state, (lc_due){lc_chain_first(state), list.delay}))
      break;
    if (!lc_has_room(model, state, 1))
      return false;
  }
  return true;
}

bool lc_front_find(lc_model *model, lc_state *state, lc_front *front) {
  size_t capacity = (size_t)lc_length(state, LC_LISTS) + SPARE_MEMBERS;
  *front = (lc_front){g_new(lc_contender, capacity), .capacity = capacity};
  bool fits = add_hot_lists(model, state, front, false);
  if (lc_length(state, LC_ANCHORS) > 0)
    fits = add_cold_lists(model, state, front) && add_hot_lists(model, state, front, true);
  front->limits = g_new(lc_time, front->count + 1);
  return fits;
}

void lc_front_clear(lc_front *front) {
  g_free(front->members);
  g_free(front->limits);
}

/* Of two lists with one expiry the older goes first. (timer-list-order) */
size_t lc_front_limits(lc_front *front, const lc_contender *first, int32_t without) {
  size_t count = 0;
  for (size_t i = 0; i < front->count; i++) {
    const lc_contender *other = &front->members[i];
    if (other == first || other->flags & without || other->latest.var == LC_NO_VAR)
      continue;
    bool wins_tie = first && other->age < first->age;
    front->limits[count++] = (lc_time){other->latest.var, other->latest.plus - wins_tie};
  }
  return count;
}
