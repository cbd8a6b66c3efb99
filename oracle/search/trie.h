/* The histories of a program under one profile. A node is a step, with what it did after all the
 * steps above it. Each is run once, however many passes and times of the clock lead to it. */
#ifndef LOOPCHECK_SEARCH_TRIE_H
#define LOOPCHECK_SEARCH_TRIE_H

#include "../js/engine.h"

enum { LC_VARIANTS = 2 };

typedef struct lc_node lc_node;

struct lc_node {
  lc_node *parent;
  lc_node *first_child;
  lc_node *next_sibling;
  lc_step step;
  lc_result result;
  GByteArray *snapshots[LC_VARIANTS]; /* The engines after this step */
  unsigned mark;
  uint32_t depth;
};

typedef struct lc_trie lc_trie;

/* A `plain` trie remembers no result and keeps no snapshot. */
lc_trie *lc_trie_new(lc_program *program, const lc_profile *profile, bool plain);
void lc_trie_free(lc_trie *trie);

/* Gives up the engines and snapshots, which are made again if they are needed. */
void lc_trie_rest(lc_trie *trie);

lc_profile *lc_trie_profile(lc_trie *trie);
size_t lc_trie_bytes(const lc_trie *trie);

/* NULL until the program has been loaded. */
lc_node *lc_trie_root(const lc_trie *trie);

/* The node of a step after `parent`, or of loading the program if that is NULL. It is run unless
 * it is known. `more` says that other steps after `parent` will be asked for. Returns NULL if time
 * runs out. */
lc_node *lc_trie_step(lc_trie *trie, lc_node *parent, lc_step step, bool more);

/* The step after `parent` if it is known, or NULL. */
lc_node *lc_trie_find(const lc_node *parent, lc_step step);

/* Marks a node and all above it. */
void lc_trie_mark(lc_node *node, unsigned mark);

#endif
