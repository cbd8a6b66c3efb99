/* The steps that an exploration has yet to try, as a stack. */
#ifndef LOOPCHECK_SEARCH_FRONTIER_H
#define LOOPCHECK_SEARCH_FRONTIER_H

#include "junctions.h"

/* A run so far, and a step that it can take next. */
typedef struct {
  lc_history history;
  lc_progress progress;
  lc_junction *junction; /* The last that it has passed, if the exploration records them */
  lc_step step;
  GPtrArray *states; /* All the states of the model that wait for the step after that history */
  size_t bytes;      /* Of those */

  /* If not 0, this stands for the jobs and descriptors with higher ids, which were put off at a
   * wide fork. `states` are then those from which the fork was worked out. */
  int32_t ids_after;

  int age;                /* Only for ordering */
  bool is_choice;         /* Another step can come in its place. */
  bool follows_rival;     /* The run left another that was explored, and so may rejoin it. */
  bool prints_are_fixed;  /* See fixed_prints.h. */
  bool is_set_aside;      /* See beam_search.h. */
  uint32_t since_choice;  /* Steps since the last choice */
  uint32_t since_output;  /* Steps since the last that printed */
  uint32_t postponements; /* Choices since the run last printed, or let a timer or a job finish */
} lc_branch;

lc_branch lc_branch_copy(const lc_branch *branch);

typedef struct {
  GArray *stack;
  size_t bytes; /* Of all the states in it */
} lc_frontier;

lc_frontier lc_frontier_new(void);
void lc_frontier_clear(lc_frontier *frontier);

void lc_frontier_push(lc_frontier *frontier, lc_branch branch);
lc_branch lc_frontier_pop(lc_frontier *frontier);

static inline lc_branch *lc_frontier_at(const lc_frontier *frontier, guint index) {
  return &g_array_index(frontier->stack, lc_branch, index);
}

static inline lc_branch *lc_frontier_top(const lc_frontier *frontier) {
  return frontier->stack->len > 0 ? lc_frontier_at(frontier, frontier->stack->len - 1) : NULL;
}

/* Whether the top branch goes on from this history. */
bool lc_frontier_returns_to(const lc_frontier *frontier, lc_history history);

/* Removes and returns the branches that go on from the same history as the bottom one. */
lc_frontier lc_frontier_take_first_fork(lc_frontier *frontier);

/* If the top branches are timers, puts the first job that can come in their place above them. */
void lc_frontier_raise_job(lc_frontier *frontier);

/* Empties `waiting` into one branch like `common` for each step, or for each state if `plain`.
 * The step that is least in the order of protocol.h ends up on top. */
void lc_frontier_add(lc_frontier *frontier, lc_branch common, GPtrArray *waiting, bool plain);

/* Adds a copy of a branch for each other way to answer the questions that its step asked. */
void lc_frontier_add_answers(lc_frontier *frontier, const lc_branch *branch,
                             const lc_result *result, bool odd);

#endif
