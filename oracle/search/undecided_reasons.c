#include "undecided_reasons.h"

#include "waypoint.h"

#include <math.h>

/* A run that is still going has no end in sight if it is this long, apart from a few steps for each
 * thing that the program scheduled in one go. */
enum { LONG_RUN = 10000, STEPS_PER_EFFECT = 3 };

/* With no lag there are the fewest states, but a program that spins never reaches its timer. */
static const double WORK_WITHOUT_LAG = 300000;
enum { WIDTH = 4 };

typedef struct {
  long steps[LC_STEP_EXIT + 1];
  long silent_forks;
  long forks;
  uint32_t depth;
  uint32_t most_effects; /* Of one step */
} census;

static void count_node(census *counts, const lc_node *node, uint32_t depth) {
  counts->steps[node->step.kind]++;
  counts->depth = MAX(counts->depth, depth);
  counts->most_effects = MAX(counts->most_effects, node->result.effect_count);
  if (node->next_sibling) {
    counts->forks++;
    counts->silent_forks += node->result.output_length == 0;
  }
}

static census take_census(const lc_node *node) {
  census counts = {0};
  for (uint32_t depth = 0; node;) {
    count_node(&counts, node, depth);
    if (node->first_child) {
      depth++;
      node = node->first_child;
      continue;
    }
    for (; node && !node->next_sibling; depth--)
      node = node->parent;
    node = node ? node->next_sibling : NULL;
  }
  return counts;
}

static const char *const callback_names[LC_STEP_EXIT + 1] = {
    [LC_STEP_TIMER] = "timers",
    [LC_STEP_JOB] = "thread-pool jobs",
    [LC_STEP_POLL_TURN] = "socket and port events",
    [LC_STEP_HANG_UP_TURN] = "socket and port events",
    [LC_STEP_IMMEDIATE] = "immediates",
    [LC_STEP_BEFORE_EXIT] = "beforeExit events",
};

static lc_step_kind commonest_callback(const census *counts) {
  lc_step_kind most = LC_STEP_TIMER;
  for (lc_step_kind kind = 0; kind <= LC_STEP_EXIT; kind++)
    if (callback_names[kind] && counts->steps[kind] > counts->steps[most])
      most = kind;
  return most;
}

static const char *what_multiplied(const lc_search *search, const lc_exploration *exploration) {
  lc_program *program = search->program;
  census counts = take_census(lc_graph_root(search->graph));
  lc_step_kind commonest = commonest_callback(&counts);
  const char *callbacks = callback_names[commonest];
  bool goes_on =
      counts.depth > LONG_RUN + STEPS_PER_EFFECT * counts.most_effects || exploration->spins;
  if (goes_on && counts.forks == 0)
    return lc_program_text(program, "%s keep coming, and the program may never end", callbacks);
  /* Immediates have only one order among themselves. */
  if (goes_on || (exploration->lost_patience && !exploration->limit) ||
      (commonest == LC_STEP_IMMEDIATE && counts.forks > LONG_RUN / 10))
    return lc_program_text(
        program, "%s can keep running for any number of turns while something else is awaited",
        callbacks);
  if (counts.silent_forks > counts.forks / 2 && counts.forks > LONG_RUN / 10)
    return lc_program_text(program, "%s that print nothing can run in too many orders", callbacks);
  if (counts.forks > LONG_RUN / 10)
    return lc_program_text(program, "%s can run in too many orders", callbacks);
  return counts.steps[LC_STEP_TIMER] > 0 || counts.depth <= 2
             ? "the times at which its timers may have been set, cleared and due multiplied"
             : "its callbacks take too long";
}

const char *lc_reason_for(const lc_search *search, const lc_exploration *exploration) {
  if (exploration->undecided)
    return exploration->undecided;
  if (exploration->limit)
    return lc_program_text(search->program, "the search reached %s: %s", exploration->limit,
                           what_multiplied(search, exploration));
  if (exploration->left_out || exploration->spins)
    return lc_program_text(search->program, "the search cannot end: %s",
                           what_multiplied(search, exploration));
  return "the program can wait for ever, since an open server, socket or port keeps the loop alive";
}

const char *lc_reason_endless(lc_search *search) {
  if (lc_waypoint_leads_to_end(search, WORK_WITHOUT_LAG))
    return NULL;
  lc_exploration prompt = {{0, false}, .found = lc_stop_at_first};
  lc_explore(search, &prompt, WORK_WITHOUT_LAG);
  if (prompt.stopped)
    return NULL;
  lc_exploration exploration = {
      {INFINITY, false}, .merging = {.width = WIDTH}, .found = lc_stop_at_first};
  lc_explore(search, &exploration, INFINITY);
  return exploration.stopped ? NULL : lc_reason_for(search, &exploration);
}
