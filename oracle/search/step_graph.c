#include "step_graph.h"

#include "keep_alive.h"
#include "replayer.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_BLOCK_BYTES = 1 << 13, LARGEST_BLOCK_BYTES = 1 << 20 };

/* A fingerprint costs more than most steps, and is wasted if every history leaves another state. So
 * each uses up a credit, and a merge earns some. With none left, only one stretch of nodes in every
 * few gets fingerprints. */
enum {
  FIRST_CREDIT = 512,
  MOST_CREDIT = 4096,
  CREDIT_PER_MERGE = 32,
  RETRY_EVERY = 8,
  RETRY_LENGTH = 128
};

typedef struct {
  lc_digest digest;
  lc_node *node;
} fingerprinted;

struct lc_graph {
  lc_program *program;
  lc_profile profile;
  bool plain;
  lc_node *root;
  lc_replayer *replayers[LC_VARIANTS];
  GHashTable *originals; /* A set of fingerprinted, by digest */
  GHashTable *fixed_prints;
  int credit;
  unsigned passed_over;

  /* Nodes and their results are many, small and freed together. */
  GPtrArray *blocks;
  char *room;
  size_t room_left;
  size_t bytes;
};

static guint hash_digest(const void *digest) {
  return (guint)((const lc_digest *)digest)->low;
}

static gboolean equal_digests(const void *a, const void *b) {
  return lc_digest_equal(*(const lc_digest *)a, *(const lc_digest *)b);
}

lc_graph *lc_graph_new(lc_program *program, const lc_profile *profile, bool plain) {
  lc_graph *graph = g_new0(lc_graph, 1);
  *graph =
      (lc_graph){.program = program, .profile = *profile, .plain = plain, .credit = FIRST_CREDIT};
  graph->blocks = g_ptr_array_new_with_free_func(g_free);
  graph->originals = g_hash_table_new(hash_digest, equal_digests);
  graph->fixed_prints = g_hash_table_new(NULL, NULL);
  for (int variant = 0; variant < LC_VARIANTS; variant++)
    graph->replayers[variant] = lc_replayer_new(program, &graph->profile, variant);
  return graph;
}

void lc_graph_free(lc_graph *graph) {
  for (int variant = 0; variant < LC_VARIANTS; variant++)
    lc_replayer_free(graph->replayers[variant]);
  g_ptr_array_unref(graph->blocks);
  g_hash_table_unref(graph->originals);
  g_hash_table_unref(graph->fixed_prints);
  g_free(graph);
}

void lc_graph_release_engines(lc_graph *graph) {
  for (int variant = 0; variant < LC_VARIANTS; variant++)
    lc_replayer_release(graph->replayers[variant]);
}

lc_profile *lc_graph_profile(lc_graph *graph) {
  return &graph->profile;
}

GHashTable *lc_graph_fixed_prints(const lc_graph *graph) {
  return graph->fixed_prints;
}

lc_node *lc_graph_root(const lc_graph *graph) {
  return graph->root;
}

size_t lc_graph_bytes(const lc_graph *graph) {
  return graph->bytes;
}

double lc_graph_work(const lc_graph *graph) {
  return lc_replayer_work(graph->replayers[0]) + lc_replayer_work(graph->replayers[1]);
}

static void *keep(lc_graph *graph, const void *data, size_t size) {
  if (size == 0)
    return "";
  size_t padded = (size + alignof(lc_node) - 1) / alignof(lc_node) * alignof(lc_node);
  if (padded > graph->room_left) {
    graph->room_left = MAX(padded, CLAMP(graph->bytes, FIRST_BLOCK_BYTES, LARGEST_BLOCK_BYTES));
    graph->room = g_malloc(graph->room_left);
    graph->bytes += graph->room_left;
    g_ptr_array_add(graph->blocks, graph->room);
  }
  void *kept = memcpy(graph->room, data, size);
  graph->room += padded;
  graph->room_left -= padded;
  return kept;
}

static size_t common_output(const lc_result *a, const lc_result *b) {
  size_t length = 0;
  while (length < MIN(a->output_length, b->output_length) && a->output[length] == b->output[length])
    length++;
  return length;
}

static bool agree(const lc_result *a, const lc_result *b) {
  return a->end == b->end && a->exit_code == b->exit_code && a->queued == b->queued &&
         a->questions == b->questions && a->output_length == b->output_length &&
         common_output(a, b) == a->output_length && a->effect_count == b->effect_count &&
         (a->effect_count == 0 ||
          memcmp(a->effects, b->effects, a->effect_count * sizeof(lc_effect)) == 0);
}

/* Once a run has been given a value that real runs differ in, such as a port, a second engine
 * follows the same steps with another value. If the two do different things, the program depends on
 * the value, and the run is undecided. */
static void compare_variants(lc_graph *graph, lc_history before, lc_step step, bool more,
                             lc_result *result) {
  lc_result other = lc_replayer_run(graph->replayers[1], before, step, more);
  if (other.end == LC_END_OUT_OF_TIME) {
    result->end = LC_END_OUT_OF_TIME;
  } else if (!agree(result, &other)) {
    size_t length = common_output(result, &other);
    while (length > 0 && result->output[length - 1] != '\n')
      length--;
    result->output_length = (uint32_t)length;
    if (result->end != LC_END_UNDECIDED && other.end == LC_END_UNDECIDED && !result->guess)
      result->reason = other.reason;
    else if (result->end != LC_END_UNDECIDED)
      result->reason = result->guess ? result->guess
                                     : lc_program_text(graph->program,
                                                       "what the program does depends on %s, "
                                                       "which is not modelled",
                                                       result->varied);
    result->end = LC_END_UNDECIDED;
  }
}

static lc_node *add_node(lc_graph *graph, lc_node *parent, lc_step step, lc_result result) {
  bool shows_keep_alive = lc_shows_keep_alive(&result);
  if (result.end != LC_END_NONE)
    result.effect_count = 0;
  result.effects = result.effect_count
                       ? keep(graph, result.effects, result.effect_count * sizeof(lc_effect))
                       : NULL;
  result.output = keep(graph, result.output, result.output_length);
  result.loose =
      result.loose_count ? keep(graph, result.loose, result.loose_count * sizeof(lc_loose)) : NULL;
  lc_node node = {
      .parent = parent, .step = step, .result = result, .shows_keep_alive = shows_keep_alive};
  node.next_sibling = parent ? parent->first_child : NULL;
  lc_node *added = keep(graph, &node, sizeof node);
  if (!parent)
    graph->root = added;
  else if (!graph->plain)
    parent->first_child = added;
  return added;
}

lc_node *lc_graph_find(const lc_node *parent, lc_step step) {
  lc_node *child = parent->first_child;
  while (child && (child->step.kind != step.kind || child->step.id != step.id ||
                   child->step.answers != step.answers))
    child = child->next_sibling;
  return child;
}

void lc_graph_pass_alias(lc_graph *graph, lc_history *history) {
  if (!history->last || lc_node_original(history->last) == history->last)
    return;
  lc_passed_alias passed = {history->last, history->length, history->aliases};
  history->aliases = keep(graph, &passed, sizeof passed);
  history->last = history->last->original;
}

lc_node *lc_graph_step(lc_graph *graph, lc_history before, lc_step step, bool more) {
  lc_node *parent = before.last;
  lc_node *known = parent ? lc_graph_find(parent, step) : graph->root;
  if (known)
    return known;
  more = more && !graph->plain;
  lc_result result = lc_replayer_run(graph->replayers[0], before, step, more);
  bool is_varied = result.varied && result.end != LC_END_INVALID;
  /* In both engines, a value that varies could spoil an accumulator, and so leave no trace. */
  if (is_varied && graph->program->target && result.end != LC_END_OUT_OF_TIME) {
    result.end = LC_END_UNDECIDED;
    result.reason = result.varied;
    result.output_length = 0;
    is_varied = false;
  }
  if (is_varied && result.end != LC_END_OUT_OF_TIME)
    compare_variants(graph, before, step, more, &result);
  if (result.end == LC_END_OUT_OF_TIME)
    return NULL;

  lc_node *node = add_node(graph, parent, step, result);
  lc_replayer_arrive(graph->replayers[0], node);
  if (is_varied)
    lc_replayer_arrive(graph->replayers[1], node);
  return node;
}

bool lc_graph_merges_well(const lc_graph *graph) {
  return graph->credit > 0;
}

void lc_graph_merge(lc_graph *graph, lc_history run) {
  lc_node *node = run.last;
  if (node->original || node->first_child || node->is_expanded)
    return;
  if (!lc_graph_merges_well(graph) &&
      ++graph->passed_over % (RETRY_EVERY * RETRY_LENGTH) >= RETRY_LENGTH)
    return;
  graph->credit = MAX(graph->credit - 1, 0);
  node->original = node;
  fingerprinted entry = {.node = node};
  for (int variant = 0; variant < (node->result.varied ? LC_VARIANTS : 1); variant++)
    if (!lc_replayer_fingerprint(graph->replayers[variant], run, &entry.digest))
      return;
  const fingerprinted *known = g_hash_table_lookup(graph->originals, &entry);
  if (!known) {
    g_hash_table_add(graph->originals, keep(graph, &entry, sizeof entry));
    return;
  }
  graph->credit = MIN(graph->credit + CREDIT_PER_MERGE, MOST_CREDIT);
  node->original = known->node;
  for (int variant = 0; variant < LC_VARIANTS; variant++)
    lc_replayer_rename(graph->replayers[variant], node);
  node->next_alias = known->node->next_alias;
  known->node->next_alias = node;
}

void lc_graph_mark_ancestors(lc_node *node, unsigned mark) {
  g_autoptr(GPtrArray) stack = g_ptr_array_new();
  g_ptr_array_add(stack, node);
  while (stack->len > 0) {
    node = g_ptr_array_steal_index_fast(stack, stack->len - 1);
    for (; node && node->mark != mark; node = node->parent) {
      node->mark = mark;
      for (lc_node *alias = node->original == node ? node->next_alias : NULL; alias;
           alias = alias->next_alias)
        g_ptr_array_add(stack, alias);
    }
  }
}
