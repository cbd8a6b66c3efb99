#include "trie.h"

#include "player.h"

#include <stdalign.h>
#include <string.h>

enum { FIRST_BLOCK_BYTES = 1 << 13, LARGEST_BLOCK_BYTES = 1 << 20 };

struct lc_trie {
  lc_program *program;
  lc_profile profile;
  bool plain;
  lc_node *root;
  lc_player *players[LC_VARIANTS];

  /* Nodes and their results are many, small and freed together. */
  GPtrArray *blocks;
  char *room;
  size_t room_left;
  size_t bytes;
};

lc_trie *lc_trie_new(lc_program *program, const lc_profile *profile, bool plain) {
  lc_trie *trie = g_new0(lc_trie, 1);
  *trie = (lc_trie){.program = program, .profile = *profile, .plain = plain};
  trie->blocks = g_ptr_array_new_with_free_func(g_free);
  for (int variant = 0; variant < LC_VARIANTS; variant++)
    trie->players[variant] = lc_player_new(program, &trie->profile, variant);
  return trie;
}

void lc_trie_free(lc_trie *trie) {
  for (int variant = 0; variant < LC_VARIANTS; variant++)
    lc_player_free(trie->players[variant]);
  g_ptr_array_unref(trie->blocks);
  g_free(trie);
}

void lc_trie_rest(lc_trie *trie) {
  for (int variant = 0; variant < LC_VARIANTS; variant++)
    lc_player_rest(trie->players[variant]);
}

lc_profile *lc_trie_profile(lc_trie *trie) {
  return &trie->profile;
}

lc_node *lc_trie_root(const lc_trie *trie) {
  return trie->root;
}

size_t lc_trie_bytes(const lc_trie *trie) {
  return trie->bytes;
}

static void *keep(lc_trie *trie, const void *data, size_t size) {
  if (size == 0)
    return "";
  size_t padded = (size + alignof(lc_node) - 1) / alignof(lc_node) * alignof(lc_node);
  if (padded > trie->room_left) {
    trie->room_left = MAX(padded, CLAMP(trie->bytes, FIRST_BLOCK_BYTES, LARGEST_BLOCK_BYTES));
    trie->room = g_malloc(trie->room_left);
    trie->bytes += trie->room_left;
    g_ptr_array_add(trie->blocks, trie->room);
  }
  void *kept = memcpy(trie->room, data, size);
  trie->room += padded;
  trie->room_left -= padded;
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

/* Once a run has been given a value that real runs differ in, a second engine follows it with
 * another value. If they part, the program depends on it. */
static void compare_variants(lc_trie *trie, lc_node *parent, lc_step step, bool more,
                             lc_result *result) {
  lc_result other = lc_player_run(trie->players[1], parent, step, more);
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
                                     : lc_program_text(trie->program,
                                                       "what the program does depends on %s, "
                                                       "which is not modelled",
                                                       result->varied);
    result->end = LC_END_UNDECIDED;
  }
}

static lc_node *add_node(lc_trie *trie, lc_node *parent, lc_step step, lc_result result) {
  if (result.end != LC_END_NONE)
    result.effect_count = 0;
  result.effects = result.effect_count
                       ? keep(trie, result.effects, result.effect_count * sizeof(lc_effect))
                       : NULL;
  result.output = keep(trie, result.output, result.output_length);
  result.loose =
      result.loose_count ? keep(trie, result.loose, result.loose_count * sizeof(lc_loose)) : NULL;
  lc_node node = {.parent = parent, .step = step, .result = result};
  node.depth = parent ? parent->depth + 1 : 0;
  node.next_sibling = parent ? parent->first_child : NULL;
  lc_node *added = keep(trie, &node, sizeof node);
  if (!parent)
    trie->root = added;
  else if (!trie->plain)
    parent->first_child = added;
  return added;
}

lc_node *lc_trie_find(const lc_node *parent, lc_step step) {
  lc_node *child = parent->first_child;
  while (child && (child->step.kind != step.kind || child->step.id != step.id ||
                   child->step.answers != step.answers))
    child = child->next_sibling;
  return child;
}

lc_node *lc_trie_step(lc_trie *trie, lc_node *parent, lc_step step, bool more) {
  lc_node *known = parent ? lc_trie_find(parent, step) : trie->root;
  if (known)
    return known;
  more = more && !trie->plain;
  lc_result result = lc_player_run(trie->players[0], parent, step, more);
  bool is_varied = result.varied && result.end != LC_END_INVALID;
  if (is_varied && result.end != LC_END_OUT_OF_TIME)
    compare_variants(trie, parent, step, more, &result);
  if (result.end == LC_END_OUT_OF_TIME)
    return NULL;

  lc_node *node = add_node(trie, parent, step, result);
  lc_player_arrive(trie->players[0], node);
  if (is_varied)
    lc_player_arrive(trie->players[1], node);
  return node;
}

void lc_trie_mark(lc_node *node, unsigned mark) {
  for (; node && node->mark != mark; node = node->parent)
    node->mark = mark;
}
