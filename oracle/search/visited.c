#include "visited.h"

typedef struct {
  const lc_node *node;
  lc_progress progress;
  guint state_hash;
  GPtrArray *states;
} entry;

static guint hash_entry(const void *key) {
  const entry *self = key;
  uint64_t mixed = (uintptr_t)self->node + self->progress.offset + self->progress.digest.low;
  return (guint)(mixed * UINT64_C(0x9e3779b97f4a7c15) >> 32) ^ self->state_hash;
}

static gboolean equal_entries(const void *first, const void *second) {
  const entry *a = first;
  const entry *b = second;
  return a->node == b->node && a->state_hash == b->state_hash &&
         a->progress.offset == b->progress.offset && a->progress.lost == b->progress.lost &&
         a->progress.reformatted == b->progress.reformatted &&
         lc_digest_equal(a->progress.digest, b->progress.digest);
}

static void free_entry(void *key) {
  g_ptr_array_unref(((entry *)key)->states);
  g_free(key);
}

lc_visited lc_visited_new(void) {
  return (lc_visited){g_hash_table_new_full(hash_entry, equal_entries, free_entry, NULL), 0};
}

void lc_visited_clear(lc_visited *visited) {
  g_hash_table_unref(visited->table);
}

static gboolean includes(const void *large, const void *small) {
  return lc_state_includes(large, small);
}

void lc_visited_filter(lc_visited *visited, const lc_node *node, lc_progress progress,
                       GPtrArray *states, lc_merging merging) {
  merging.width = 0;
  for (guint i = states->len; i-- > 0;) {
    lc_state *state = states->pdata[i];
    entry key = {node, progress, lc_state_hash(state), NULL};
    entry *known = g_hash_table_lookup(visited->table, &key);
    if (known && g_ptr_array_find_with_equal_func(known->states, state, includes, NULL)) {
      g_ptr_array_remove_index_fast(states, i);
      continue;
    }
    if (!known) {
      key.states = lc_states_new();
      g_hash_table_add(visited->table, known = g_memdup2(&key, sizeof key));
    }
    visited->bytes -= lc_states_bytes(known->states);
    lc_states_merge(known->states, lc_state_copy(state), &merging);
    visited->bytes += lc_states_bytes(known->states);
    if (merging.gains) {
      states->pdata[i] = lc_state_copy(known->states->pdata[known->states->len - 1]);
      lc_state_free(state);
    }
  }
}

bool lc_visited_all_marked(const lc_visited *visited, unsigned mark) {
  GHashTableIter each;
  g_hash_table_iter_init(&each, visited->table);
  for (void *key = NULL; g_hash_table_iter_next(&each, &key, NULL);)
    if (((const entry *)key)->node->mark != mark)
      return false;
  return true;
}
