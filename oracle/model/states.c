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
 * of the states that have chosen differently is the right one. */
static bool has_same_choice(const lc_state *a, const lc_state *b) {
  return a->at.chosen_timer == b->at.chosen_timer &&
         lc_lists_running_delay(a) == lc_lists_running_delay(b);
}

typedef enum { ONLY_ONE_OF_ITS_CHOICE, ONLY_ONE_OF_ITS_KIND, SPARE } redundancy;

static redundancy redundancy_of(const GPtrArray *states, const lc_state *state) {
  redundancy found = ONLY_ONE_OF_ITS_CHOICE;
  for (guint i = 0; i < states->len; i++) {
    const lc_state *other = states->pdata[i];
    if (other == state || other->room < state->room)
      continue;
    if (is_alike(state, other))
      return SPARE;
    if (found == ONLY_ONE_OF_ITS_CHOICE && has_same_choice(state, other))
      found = ONLY_ONE_OF_ITS_KIND;
  }
  return found;
}

/* Of the most redundant states, drops the one with the smallest zone. Returns whether it did. */
static bool drop_one(GPtrArray *states) {
  guint worst = 0;
  redundancy most = ONLY_ONE_OF_ITS_CHOICE;
  for (guint i = 0; i < states->len; i++) {
    const lc_state *state = states->pdata[i];
    bool is_smaller = state->room < ((const lc_state *)states->pdata[worst])->room;
    redundancy own = most == SPARE && !is_smaller ? most : redundancy_of(states, state);
    if (own > most || (own == most && is_smaller)) {
      worst = i;
      most = own;
    }
  }
  if (most != ONLY_ONE_OF_ITS_CHOICE)
    g_ptr_array_remove_index_fast(states, worst);
  return most != ONLY_ONE_OF_ITS_CHOICE;
}

static bool merge_zones(lc_zone *into, const lc_zone *other, const lc_merging *merging) {
  if (merging->gains)
    lc_zone_hull(into, other);
  return merging->gains || lc_zone_merge(into, other);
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
  if (states->len > merging->width && drop_one(states))
    merging->lost = true;
}
