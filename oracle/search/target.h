/* An observed output that a search tries to reach, and how far legal runs get with it. */
#ifndef LOOPCHECK_SEARCH_TARGET_H
#define LOOPCHECK_SEARCH_TARGET_H

#include "trie.h"

typedef struct {
  const char *text;
  size_t length;
  int exit_code;

  size_t parted_at;  /* Where the last run to part from it did, back to the start of a word */
  size_t line_start; /* Of the furthest line at which a legal run has parted from it */
  GPtrArray *lines;  /* What those runs print there */
  GArray *exits;     /* The codes, as int, of those that end there */
  lc_node *furthest; /* One of those runs, at the step in which it parts */
} lc_target;

/* How much of the target a run has matched. */
typedef struct {
  size_t offset;
  bool reformatted;
} lc_progress;

void lc_target_init(lc_target *target, const char *text, size_t length, int exit_code);
void lc_target_clear(lc_target *target);

/* Whether the step's output comes next, and its exit if it has one. Moves `progress` past it. */
bool lc_target_follow(lc_target *target, lc_node *node, lc_progress *progress);

#endif
