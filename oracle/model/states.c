#include "states.h"

#include "chain.h"
#include "clock.h"
#include "lists.h"

GPtrArray *lc_states_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)lc_state_free);
}

static bool is_alike(const lc_state *a, const lc_state *b) {
  return a->hash == b->hash && lc_state_alike(a, b);
}

/* A drain can come between choosing a timer and running it. The output then cannot yet tell which
 * of the states that have chosen differently is the right one, so each choice has a width of its
 * own. */
static bool has_same_choice(const lc_state *a, const lc_state *b) {
  return a->at.chosen_timer == b->at.chosen_timer &&
         lc_lists_running_delay(a) == lc_lists_running_delay(b);
}

static bool has_roomier_like(lc_state *const *rivals, guint count, const lc_state *state) {
  for (guint i = 0; i < count; i++)
    if (rivals[i] != state && rivals[i]->room >= state->room && is_alike(state, rivals[i]))
      return true;
  return false;
}

/* The state with the smallest zone, preferring one that is like a state with a larger zone. */
static lc_state *least_promising(lc_state *const *rivals, guint count) {
  lc_state *worst = rivals[0];
  bool worst_is_spare = false;
  for (guint i = 0; i < count; i++) {
    bool is_smaller = rivals[i]->room < worst->room;
    if (worst_is_spare && !is_smaller)
      continue;
    bool is_spare = has_roomier_like(rivals, count, rivals[i]);
    if (is_spare || (is_smaller && !worst_is_spare)) {
      worst = rivals[i];
      worst_is_spare = is_spare;
    }
  }
  return worst;
}

static void keep_width(GPtrArray *states, const lc_state *added, lc_merging *merging) {
  lc_state **rivals = g_new(lc_state *, states->len);
  guint count = 0;
  for (guint i = 0; i < states->len; i++)
    if (has_same_choice(added, states->pdata[i]))
      rivals[count++] = states->pdata[i];
  if (count > merging->width) {
    g_ptr_array_remove_fast(states, least_promising(rivals, count));
    merging->lost = true;
  }
  g_free(rivals);
}

static bool merge_zones(lc_zone *into, const lc_zone *other, const lc_merging *merging) {
  if (!merging->gains && !merging->is_hasty)
    return lc_zone_merge(into, other);
  bool merges = merging->gains || lc_zone_includes(into, other) || lc_zone_includes(other, into);
  if (merges)
    lc_zone_hull(into, other);
  return merges;
}

static bool absorb(lc_state *state, const lc_state *member, const lc_merging *merging) {
  if (!is_alike(state, member))
    return false;
  lc_alignment aligned;
  if (!lc_chain_align(state, member, &aligned))
    return merge_zones(&state->zone, &member->zone, merging);
  bool merged = merge_zones(&aligned.zones[0], &aligned.zones[1], merging);
  if (merged) {
    lc_zone old = state->zone;
    state->zone = aligned.zones[0];
    aligned.zones[0] = old;
    g_array_unref(state->queues[LC_ANCHORS]);
    state->queues[LC_ANCHORS] = g_steal_pointer(&aligned.anchors);
    lc_clock_tidy(state);
  }
  lc_alignment_clear(&aligned);
  return merged;
}

void lc_states_merge(GPtrArray *states, lc_state *state, lc_merging *merging) {
  if (merging->keeps_order_only)
    lc_zone_keep_order(&state->zone);
  lc_clock_tidy(state);
  state->hash = lc_state_hash(state);
  for (guint i = 0; i < states->len;) {
    if (absorb(state, states->pdata[i], merging)) {
      uint32_t phases = ((const lc_state *)states->pdata[i])->passed.timer_phases;
      if (merging->width > 0) /* For lc_state_room() */
        state->passed.timer_phases = MIN(state->passed.timer_phases, phases);
      g_ptr_array_remove_index_fast(states, i);
      i = 0; /* The larger zone may now join one that it could not. */
    } else {
      i++;
    }
  }
  g_ptr_array_add(states, state);
  if (merging->width == 0)
    return;
  state->room = lc_state_room(state);
  if (states->len > merging->width)
    keep_width(states, state, merging);
}
