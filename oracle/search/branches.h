/* The steps that a pass has yet to try, as a stack. */
#ifndef LOOPCHECK_SEARCH_BRANCHES_H
#define LOOPCHECK_SEARCH_BRANCHES_H

#include "target.h"

typedef struct {
  lc_node *parent;
  lc_step step;
  GPtrArray *states;    /* Those that wait for the step */
  lc_progress progress; /* Without a target: the length of the output so far */
  long silent_steps;
  bool is_unproven; /* See narrow.h. */
  size_t bytes;
} lc_branch;

lc_branch lc_branch_copy(const lc_branch *branch);

typedef struct {
  GArray *stack;
  size_t bytes; /* Of all the states in it */
} lc_branches;

lc_branches lc_branches_new(void);
void lc_branches_clear(lc_branches *branches);

void lc_branches_push(lc_branches *branches, lc_branch branch);
lc_branch lc_branches_pop(lc_branches *branches);

static inline const lc_branch *lc_branches_at(const lc_branches *branches, guint index) {
  return &g_array_index(branches->stack, lc_branch, index);
}

/* Removes and returns the branches that start from the same node as the bottom one. */
lc_branches lc_branches_take_first_fork(lc_branches *branches);

/* Empties `waiting` into one branch like `common` for each step, or for each state if `plain`. */
void lc_branches_add(lc_branches *branches, lc_branch common, GPtrArray *waiting, bool plain);

/* Adds a copy of a branch for each other way to answer the questions that its step asked. */
void lc_branches_add_answers(lc_branches *branches, const lc_branch *branch,
                             const lc_result *result, bool odd);

/* Whether the next branch starts from this node. */
bool lc_branches_return_to(const lc_branches *branches, const lc_node *node);

#endif
