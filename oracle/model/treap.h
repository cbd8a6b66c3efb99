/* A persistent ordered map, as a treap with reference-counted nodes. Sharing one takes constant
 * time. A change takes logarithmic time, and copies only the shared nodes on its path. */
#ifndef LOOPCHECK_MODEL_TREAP_H
#define LOOPCHECK_MODEL_TREAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Keys are ordered by `major`, and then by `minor`. Neither is negative. */
typedef struct {
  int32_t major;
  int32_t minor;
} lc_treap_key;

typedef struct {
  lc_treap_key key;
  int32_t values[3];
} lc_treap_entry;

/* All zero is the empty map. */
typedef struct {
  struct lc_treap_node *root;
  uint64_t hash; /* The sum of a hash of each entry, so it is the same for equal maps */
} lc_treap;

lc_treap lc_treap_share(const lc_treap *map);
void lc_treap_clear(lc_treap *map);

/* Adds an entry, or replaces the one with its key. */
void lc_treap_put(lc_treap *map, lc_treap_entry entry);

/* Removes the entry with this key, which must exist, and returns it. */
lc_treap_entry lc_treap_take(lc_treap *map, lc_treap_key key);

/* Each look-up returns NULL if there is no such entry. Its result lasts until the next change. */
const lc_treap_entry *lc_treap_find(const lc_treap *map, lc_treap_key key);
const lc_treap_entry *lc_treap_before(const lc_treap *map, lc_treap_key key);
const lc_treap_entry *lc_treap_after(const lc_treap *map, lc_treap_key key);

/* The first entry after `key` whose first value is less than `limit`. */
const lc_treap_entry *lc_treap_after_below(const lc_treap *map, lc_treap_key key, int32_t limit);

/* The memory of all this thread's maps together. Shared nodes belong to no one map. */
size_t lc_treap_total_bytes(void);

#endif
