#include "treap.h"

#include <glib.h>

enum { LEFT, RIGHT };

typedef struct lc_treap_node {
  struct lc_treap_node *children[2];
  lc_treap_entry entry;
  int32_t least;     /* Of the first values in this subtree */
  uint32_t priority; /* A hash of the key. No child's is greater. */
  uint32_t references;
} node;

static _Thread_local size_t node_count;

/* Each change to a shared map makes a path of nodes, and soon frees another. That is more than
 * malloc() keeps at hand, so freed nodes wait here, linked by their left child, until no map is
 * left. */
static _Thread_local node *spare_nodes;

static uint64_t pack(int32_t high, int32_t low) {
  return (uint64_t)(uint32_t)high << 32 | (uint32_t)low;
}

static uint64_t order(lc_treap_key key) {
  return pack(key.major, key.minor);
}

/* SplitMix64 */
static uint64_t mix(uint64_t bits) {
  bits += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
  return bits ^ bits >> 31;
}

static uint64_t hash_of(const lc_treap_entry *entry) {
  uint64_t hash = mix(mix(order(entry->key)) ^ pack(entry->values[0], entry->values[1]));
  return mix(hash ^ (uint32_t)entry->values[2]);
}

static node *take_spare(void) {
  node *spare = spare_nodes;
  spare_nodes = spare->children[LEFT];
  return spare;
}

static node *node_new(node contents) {
  node *made = spare_nodes ? take_spare() : g_new(node, 1);
  *made = contents;
  made->references = 1;
  node_count++;
  return made;
}

static void node_free(node *self) {
  self->children[LEFT] = spare_nodes;
  spare_nodes = self;
  if (--node_count == 0)
    while (spare_nodes)
      g_free(take_spare());
}

static node *share(node *self) {
  if (self)
    self->references++;
  return self;
}

/* Exchanges a reference to a node for one to an equal node that nothing else refers to. */
static node *make_own(node *self) {
  if (self->references == 1)
    return self;
  self->references--;
  share(self->children[LEFT]);
  share(self->children[RIGHT]);
  return node_new(*self);
}

static node *update_least(node *self) {
  self->least = self->entry.values[0];
  for (int side = LEFT; side <= RIGHT; side++)
    if (self->children[side])
      self->least = MIN(self->least, self->children[side]->least);
  return self;
}

/* NOLINTBEGIN(misc-no-recursion): the depth is logarithmic. */

static void release(node *self) {
  if (!self || --self->references > 0)
    return;
  release(self->children[LEFT]);
  release(self->children[RIGHT]);
  node_free(self);
}

static node *put(lc_treap *map, node *self, const lc_treap_entry *entry) {
  uint64_t key = order(entry->key);
  if (!self)
    return update_least(node_new((node){.entry = *entry, .priority = (uint32_t)mix(key)}));
  self = make_own(self);
  if (key == order(self->entry.key)) {
    map->hash -= hash_of(&self->entry);
    self->entry = *entry;
    return update_least(self);
  }
  int side = key > order(self->entry.key);
  node *child = self->children[side] = put(map, self->children[side], entry);
  if (child->priority <= self->priority)
    return update_least(self);
  self->children[side] = child->children[!side];
  child->children[!side] = update_least(self);
  return update_least(child);
}

/* Every key in `left` is less than every key in `right`. */
static node *join(node *left, node *right) {
  if (!left || !right)
    return left ? left : right;
  if (left->priority > right->priority) {
    left = make_own(left);
    left->children[RIGHT] = join(left->children[RIGHT], right);
    return update_least(left);
  }
  right = make_own(right);
  right->children[LEFT] = join(left, right->children[LEFT]);
  return update_least(right);
}

static node *take(node *self, uint64_t key, lc_treap_entry *taken) {
  g_assert(self);
  self = make_own(self);
  if (key == order(self->entry.key)) {
    node *rest = join(self->children[LEFT], self->children[RIGHT]);
    *taken = self->entry;
    node_free(self);
    return rest;
  }
  int side = key > order(self->entry.key);
  self->children[side] = take(self->children[side], key, taken);
  return update_least(self);
}

static const lc_treap_entry *after_below(const node *self, uint64_t key, int32_t limit) {
  for (; self && self->least < limit; self = self->children[RIGHT]) {
    if (order(self->entry.key) <= key)
      continue;
    const lc_treap_entry *found = after_below(self->children[LEFT], key, limit);
    if (found || self->entry.values[0] < limit)
      return found ? found : &self->entry;
  }
  return NULL;
}

/* NOLINTEND(misc-no-recursion) */

lc_treap lc_treap_share(const lc_treap *map) {
  return (lc_treap){share(map->root), map->hash};
}

void lc_treap_clear(lc_treap *map) {
  release(map->root);
  *map = (lc_treap){0};
}

void lc_treap_put(lc_treap *map, lc_treap_entry entry) {
  map->root = put(map, map->root, &entry);
  map->hash += hash_of(&entry);
}

lc_treap_entry lc_treap_take(lc_treap *map, lc_treap_key key) {
  lc_treap_entry taken = {0};
  map->root = take(map->root, order(key), &taken);
  map->hash -= hash_of(&taken);
  return taken;
}

const lc_treap_entry *lc_treap_find(const lc_treap *map, lc_treap_key key) {
  const node *at = map->root;
  while (at && order(at->entry.key) != order(key))
    at = at->children[order(key) > order(at->entry.key)];
  return at ? &at->entry : NULL;
}

const lc_treap_entry *lc_treap_before(const lc_treap *map, lc_treap_key key) {
  const lc_treap_entry *found = NULL;
  for (const node *at = map->root; at;) {
    bool is_before = order(at->entry.key) < order(key);
    found = is_before ? &at->entry : found;
    at = at->children[is_before ? RIGHT : LEFT];
  }
  return found;
}

const lc_treap_entry *lc_treap_after(const lc_treap *map, lc_treap_key key) {
  const lc_treap_entry *found = NULL;
  for (const node *at = map->root; at;) {
    bool is_after = order(at->entry.key) > order(key);
    found = is_after ? &at->entry : found;
    at = at->children[is_after ? LEFT : RIGHT];
  }
  return found;
}

const lc_treap_entry *lc_treap_after_below(const lc_treap *map, lc_treap_key key, int32_t limit) {
  return after_below(map->root, order(key), limit);
}

size_t lc_treap_total_bytes(void) {
  return node_count * sizeof(node);
}
