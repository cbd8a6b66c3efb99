#include "junctions.h"

#include "schedule.h"

typedef struct {
  lc_junction *from;
  const lc_node *last;
} arrival;

struct lc_junction {
  const lc_node *node;
  lc_digest output;
  GArray *arrivals;
  enum { UNSEEN, IN_PROGRESS, SOLVED } stage;
  lc_schedule earliest;
};

static guint hash_junction(const void *key) {
  const lc_junction *self = key;
  return g_direct_hash(self->node) ^ (guint)self->output.low;
}

static gboolean equal_junctions(const void *first, const void *second) {
  const lc_junction *a = first;
  const lc_junction *b = second;
  return a->node == b->node && lc_digest_equal(a->output, b->output);
}

static void free_junction(void *key) {
  lc_junction *self = key;
  g_array_unref(self->arrivals);
  lc_schedule_clear(&self->earliest);
  g_free(self);
}

GHashTable *lc_junctions_new(void) {
  return g_hash_table_new_full(hash_junction, equal_junctions, free_junction, NULL);
}

lc_junction *lc_junctions_arrive(GHashTable *junctions, lc_junction *from, lc_node *last,
                                 lc_progress progress) {
  lc_junction key = {lc_node_original(last), .output = progress.digest};
  lc_junction *self = g_hash_table_lookup(junctions, &key);
  if (!self) {
    key.arrivals = g_array_new(FALSE, FALSE, sizeof(arrival));
    g_hash_table_add(junctions, self = g_memdup2(&key, sizeof key));
  }
  for (guint i = 0; i < self->arrivals->len; i++) {
    const arrival *known = &g_array_index(self->arrivals, arrival, i);
    if (known->from == from && known->last == last)
      return self;
  }
  g_array_append_val(self->arrivals, ((arrival){from, last}));
  return self;
}

static lc_schedule schedule_of(arrival way, GPtrArray *nodes) {
  lc_schedule schedule = way.from ? lc_schedule_copy(&way.from->earliest) : lc_schedule_new();
  nodes->len = 0;
  const lc_node *node = way.last;
  do
    g_ptr_array_add(nodes, (void *)node);
  while ((node = node->parent) != (way.from ? way.from->node : NULL));
  for (guint i = nodes->len; i-- > 0;)
    lc_schedule_step(&schedule, nodes->pdata[i]);
  return schedule;
}

/* Returns whether an arrival has made anything earlier. */
static bool relax(lc_junction *self, GPtrArray *nodes) {
  bool has_changed = false;
  for (guint i = 0; i < self->arrivals->len; i++) {
    arrival way = g_array_index(self->arrivals, arrival, i);
    if (way.from && !way.from->earliest.timers)
      continue;
    lc_schedule schedule = schedule_of(way, nodes);
    if (self->earliest.timers) {
      has_changed |= lc_schedule_meet(&self->earliest, &schedule);
      lc_schedule_clear(&schedule);
    } else {
      self->earliest = schedule;
      has_changed = true;
    }
  }
  return has_changed;
}

/* Adds the unsolved junctions that lead to this one to `order`, each after those that lead to it
 * but for cycles. Returns whether there is a cycle. */
static bool sort_topologically(lc_junction *end, GPtrArray *order) {
  bool has_cycle = false;
  g_autoptr(GPtrArray) stack = g_ptr_array_new();
  g_ptr_array_add(stack, end);
  while (stack->len > 0) {
    lc_junction *top = stack->pdata[stack->len - 1];
    if (top->stage != UNSEEN) {
      if (top->stage == IN_PROGRESS)
        g_ptr_array_add(order, top);
      top->stage = SOLVED;
      stack->len--;
      continue;
    }
    top->stage = IN_PROGRESS;
    for (guint i = 0; i < top->arrivals->len; i++) {
      lc_junction *from = g_array_index(top->arrivals, arrival, i).from;
      has_cycle |= from && from->stage == IN_PROGRESS;
      if (from && from->stage == UNSEEN)
        g_ptr_array_add(stack, from);
    }
  }
  return has_cycle;
}

/* This is the Bellman-Ford algorithm, which needs one round where there is no cycle. */
double lc_junction_duration(lc_junction *junction) {
  g_autoptr(GPtrArray) order = g_ptr_array_new();
  g_autoptr(GPtrArray) nodes = g_ptr_array_new();
  bool has_cycle = sort_topologically(junction, order);
  for (bool has_changed = true; has_changed; has_changed &= has_cycle) {
    has_changed = false;
    for (guint i = 0; i < order->len; i++)
      has_changed |= relax(order->pdata[i], nodes);
  }
  return junction->earliest.now;
}
