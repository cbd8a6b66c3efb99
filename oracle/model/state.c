#include "state.h"

#include "chain.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* About what removing one timer copies from the maps */
enum { UNSHARED_MAP_BYTES = 2048 };

static size_t member_size(lc_queue queue) {
  static const size_t sizes[LC_QUEUE_COUNT] = {
      [LC_TIMERS] = sizeof(lc_timer),         [LC_LISTS] = sizeof(lc_list),
      [LC_IMMEDIATES] = sizeof(lc_immediate), [LC_JOBS] = sizeof(lc_job),
      [LC_HANDLES] = sizeof(lc_handle),       [LC_ANCHORS] = sizeof(lc_anchor),
  };
  return sizes[queue] ? sizes[queue] : sizeof(int32_t);
}

static size_t queue_bytes(const lc_state *state, lc_queue queue) {
  return (size_t)lc_length(state, queue) * member_size(queue);
}

lc_state *lc_state_copy(const lc_state *state) {
  lc_state *copy = g_memdup2(state, sizeof *state);
  for (lc_queue queue = 0; queue < LC_QUEUE_COUNT; queue++)
    copy->queues[queue] = lc_length(state, queue) ? g_array_copy(state->queues[queue]) : NULL;
  for (lc_map map = 0; map < LC_MAP_COUNT; map++)
    if (state->maps[map].root)
      copy->maps[map] = lc_treap_share(&state->maps[map]);
  copy->zone = lc_zone_copy(&state->zone);
  return copy;
}

void lc_state_free(lc_state *state) {
  for (lc_queue queue = 0; queue < LC_QUEUE_COUNT; queue++)
    g_clear_pointer(&state->queues[queue], g_array_unref);
  for (lc_map map = 0; map < LC_MAP_COUNT; map++)
    if (state->maps[map].root)
      lc_treap_clear(&state->maps[map]);
  lc_zone_clear(&state->zone);
  g_free(state);
}

size_t lc_state_bytes(const lc_state *state) {
  size_t stride = (size_t)state->zone.stride;
  size_t bytes = sizeof *state + stride * stride * sizeof(double);
  for (lc_queue queue = 0; queue < LC_QUEUE_COUNT; queue++)
    bytes += queue_bytes(state, queue);
  return bytes + (state->maps[LC_MARKS].root ? UNSHARED_MAP_BYTES : 0);
}

bool lc_state_alike(const lc_state *a, const lc_state *b) {
  if (memcmp(&a->at, &b->at, sizeof a->at) != 0)
    return false;
  for (lc_map map = 0; map < LC_COLD_TIMER_KEYS; map++)
    if (a->maps[map].hash != b->maps[map].hash)
      return false;
  for (lc_queue queue = 0; queue < LC_ANCHORS; queue++) {
    size_t bytes = queue_bytes(a, queue);
    if (bytes != queue_bytes(b, queue) ||
        (bytes && memcmp(a->queues[queue]->data, b->queues[queue]->data, bytes) != 0))
      return false;
  }
  return true;
}

guint lc_state_hash(const lc_state *state) {
  uint64_t hash = XXH3_64bits(&state->at, sizeof state->at);
  for (lc_map map = 0; map < LC_COLD_TIMER_KEYS; map++)
    hash += state->maps[map].hash;
  for (lc_queue queue = 0; queue < LC_ANCHORS; queue++)
    if (lc_length(state, queue) > 0)
      hash += (2U * queue + 1) * XXH3_64bits(state->queues[queue]->data, queue_bytes(state, queue));
  return (guint)(hash ^ hash >> 32);
}

bool lc_state_includes(const lc_state *large, const lc_state *small) {
  if (!lc_state_alike(large, small))
    return false;
  lc_alignment aligned;
  if (!lc_chain_align(large, small, &aligned))
    return lc_zone_includes(&large->zone, &small->zone);
  bool includes = lc_zone_includes(&aligned.zones[0], &aligned.zones[1]);
  lc_alignment_clear(&aligned);
  return includes;
}

double lc_state_room(const lc_state *state) {
  double room = lc_zone_room(&state->zone);
  if (lc_length(state, LC_ANCHORS) == 0)
    return room;

  /* An anchor is there because it is bounded, so the pairs that it makes can only take room. And a
   * timers phase that ends between two timers of a list has decided where the clock ticked. */
  double all = state->zone.size;
  double others = all - lc_length(state, LC_ANCHORS);
  return room - (all * (all - 1) - others * (others - 1)) / 2 - state->passed.timer_phases;
}

void lc_insert(lc_state *state, lc_queue queue, int index, const void *member) {
  if (!state->queues[queue])
    state->queues[queue] = g_array_new(FALSE, FALSE, (guint)member_size(queue));
  g_array_insert_vals(state->queues[queue], (guint)index, member, 1);
}

void lc_append(lc_state *state, lc_queue queue, const void *member) {
  lc_insert(state, queue, lc_length(state, queue), member);
}

void lc_remove(lc_state *state, lc_queue queue, int index, int count) {
  if (count > 0)
    g_array_remove_range(state->queues[queue], (guint)index, (guint)count);
}

int lc_find(const lc_state *state, lc_queue queue, int32_t id) {
  size_t words = member_size(queue) / sizeof(int32_t);
  for (int index = 0; index < lc_length(state, queue); index++)
    if (*LC_AT(state, queue, int32_t, (size_t)index * words) == id)
      return index;
  return -1;
}

static int compare_ids(const void *a, const void *b) {
  return *(const int32_t *)a - *(const int32_t *)b;
}

void *lc_look_up(const lc_state *state, lc_queue queue, int32_t id) {
  size_t length = (size_t)lc_length(state, queue);
  return length ? bsearch(&id, state->queues[queue]->data, length, member_size(queue), compare_ids)
                : NULL;
}
