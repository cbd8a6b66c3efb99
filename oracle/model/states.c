#include "states.h"

#include "clock.h"

GPtrArray *lc_states_new(void) {
  return g_ptr_array_new_with_free_func((GDestroyNotify)lc_state_free);
}

static bool has_roomier_like(const GPtrArray *states, const lc_state *state) {
  for (guint i = 0; i < states->len; i++) {
    const lc_state *other = states->pdata[i];
    if (other != state && other->room >= state->room && lc_state_alike(state, other))
      return true;
  }
  return false;
}

/* The last state of its kind is the last to go. */
static void drop_one(GPtrArray *states) {
  guint worst = 0;
  bool worst_is_spare = false;
  for (guint i = 0; i < states->len; i++) {
    const lc_state *state = states->pdata[i];
    bool is_smaller = state->room < ((const lc_state *)states->pdata[worst])->room;
    if (worst_is_spare && !is_smaller)
      continue;
    bool is_spare = has_roomier_like(states, state);
    if (is_spare || (is_smaller && !worst_is_spare)) {
      worst = i;
      worst_is_spare = is_spare;
    }
  }
  g_ptr_array_remove_index_fast(states, worst);
}

static bool absorb(lc_state *state, const lc_state *member, const lc_merging *merging) {
  if (!lc_state_alike(state, member))
    return false;
  if (merging->gains)
    lc_zone_hull(&state->zone, &member->zone);
  return merging->gains || lc_zone_merge(&state->zone, &member->zone);
}

void lc_states_merge(GPtrArray *states, lc_state *state, lc_merging *merging) {
  lc_clock_tidy(state);
  if (merging->keeps_order_only)
    lc_zone_keep_order(&state->zone);
  for (guint i = 0; i < states->len;) {
    if (absorb(state, states->pdata[i], merging)) {
      g_ptr_array_remove_index_fast(states, i);
      i = 0; /* The larger zone may now join one that it could not. */
    } else {
      i++;
    }
  }
  g_ptr_array_add(states, state);
  if (merging->width == 0)
    return;
  state->room = lc_zone_room(&state->zone);
  if (states->len > merging->width) {
    drop_one(states);
    merging->lost = true;
  }
}
