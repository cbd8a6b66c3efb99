/* The state of a pass, and the one move that it makes: trying a branch. */
#ifndef LOOPCHECK_SEARCH_WALK_H
#define LOOPCHECK_SEARCH_WALK_H

#include "branches.h"
#include "pass.h"

typedef struct {
  lc_search *search;
  lc_pass *pass;
  lc_model model;
  lc_branches branches;
  GString *output; /* Without a target, that of the run being followed */
  double started;
  bool has_waited;
  bool out_of_time; /* The pass's own */
  size_t work;

  /* The run whose next steps the model is working out */
  lc_node *node;
  lc_progress progress;
} lc_walk;

/* Starts with one branch, which loads the program. */
void lc_walk_begin(lc_walk *walk, lc_search *search, lc_pass *pass);
void lc_walk_end(lc_walk *walk);

/* Whether the pass must stop, with branches left or not. */
bool lc_walk_is_over(lc_walk *walk);

/* Runs the top branch's step, and puts what can follow in its place. Returns whether any does. */
bool lc_walk_step(lc_walk *walk);

#endif
