/* One depth-first walk over the histories that the model allows under some bounds. All the states
 * that lead to one history travel together, so the clock multiplies zones and not replays. */
#ifndef LOOPCHECK_SEARCH_PASS_H
#define LOOPCHECK_SEARCH_PASS_H

#include "../model/flow.h"
#include "target.h"

/* A program under one profile. */
typedef struct {
  lc_program *program;
  lc_trie *trie;
  bool plain;
  unsigned last_mark;
  long steps; /* Visited by all passes so far */
} lc_search;

typedef struct {
  double lag; /* Or INFINITY */
  bool odd;   /* Stray V8 tasks and a slow kernel are allowed. */
} lc_bound;

/* The last two need a target; see narrow.h and climb.h. */
typedef enum { LC_DEPTH_FIRST, LC_NARROW, LC_CLIMB } lc_strategy;

typedef struct lc_pass lc_pass;

struct lc_pass {
  lc_bound bound;
  lc_target *target; /* If not NULL, only runs that agree with it are followed. */
  unsigned mark;     /* If not 0, only nodes with this mark are. */
  lc_strategy strategy;
  lc_merging merging;
  double seconds; /* If not 0, how long it may take once a run has something to wait for */
  long patience;  /* If not 0, how many times in a row a run may silently put something off */
  double most_ms; /* If it is timed, it follows no run for longer than this. */

  /* Is told of each run that exits, with its output unless there is a target. Returns whether the
   * pass should go on. */
  bool (*found)(lc_pass *pass, lc_node *last, const GString *output, lc_progress progress);
  void *data;
  bool timed; /* As in lc_model */

  /* How it went */
  bool may_lose_output;  /* A run ends with output that a slow reader would never get. */
  bool hangs;            /* A run waits for ever. */
  bool stopped;          /* By `found` */
  bool starved;          /* It left out runs, for want of time, patience or width. */
  bool forked;           /* Some run had a choice of steps. */
  const char *limit;     /* The limit that ended it */
  const char *undecided; /* Why a run that was being followed could not be, to its end */
  long steps;
  double elapsed_ms; /* If it is timed, the least that the run given to `found` takes */
};

void lc_pass_run(lc_search *search, lc_pass *pass);

/* A `found` that ends the pass at the first run. */
bool lc_pass_stop(lc_pass *pass, lc_node *last, const GString *output, lc_progress progress);

/* Whether it saw every run within its bound. */
static inline bool lc_pass_is_whole(const lc_pass *pass) {
  return !pass->stopped && !pass->starved && !pass->limit && !pass->undecided;
}

/* Marks the path to a node with a new mark, and returns that. */
static inline unsigned lc_search_mark(lc_search *search, lc_node *node) {
  lc_trie_mark(node, ++search->last_mark);
  return search->last_mark;
}

#endif
