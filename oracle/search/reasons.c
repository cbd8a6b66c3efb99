#include "reasons.h"

#include <math.h>

/* A run this long that is still going has no end in sight. */
enum { LONG_RUN = 10000 };

/* With no lag there are the fewest states, but a program that spins never reaches its timer. */
static const double SECONDS_WITHOUT_LAG = 0.5;
enum { WIDTH = 4 };

typedef struct {
  long steps[LC_STEP_EXIT + 1];
  long silent_forks;
  long forks;
  uint32_t depth;
} census;

static void count_node(census *counts, const lc_node *node) {
  counts->steps[node->step.kind]++;
  counts->depth = MAX(counts->depth, node->depth);
  if (node->next_sibling) {
    counts->forks++;
    counts->silent_forks += node->result.output_length == 0;
  }
}

static census take_census(const lc_node *node) {
  census counts = {0};
  while (node) {
    count_node(&counts, node);
    if (node->first_child) {
      node = node->first_child;
      continue;
    }
    while (node && !node->next_sibling)
      node = node->parent;
    node = node ? node->next_sibling : NULL;
  }
  return counts;
}

static const char *commonest_callback(const census *counts) {
  static const char *const names[LC_STEP_EXIT + 1] = {
      [LC_STEP_TIMER] = "timers",
      [LC_STEP_JOB] = "thread-pool jobs",
      [LC_STEP_POLL_TURN] = "socket and port events",
      [LC_STEP_HANG_UP_TURN] = "socket and port events",
      [LC_STEP_IMMEDIATE] = "immediates",
      [LC_STEP_BEFORE_EXIT] = "beforeExit events",
  };
  size_t most = LC_STEP_TIMER;
  for (size_t kind = 0; kind < G_N_ELEMENTS(names); kind++)
    if (names[kind] && counts->steps[kind] > counts->steps[most])
      most = kind;
  return names[most];
}

static const char *what_multiplied(const lc_search *search, const lc_pass *pass) {
  lc_program *program = search->program;
  const lc_node *root = lc_trie_root(search->trie);
  census counts = take_census(root);
  const char *callbacks = commonest_callback(&counts);
  if (counts.depth > LONG_RUN && counts.forks == 0)
    return lc_program_text(program, "%s keep coming, and the program may never end", callbacks);
  if (counts.depth > LONG_RUN || (pass->starved && !pass->limit))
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

const char *lc_reason_for(const lc_search *search, const lc_pass *pass) {
  if (pass->undecided)
    return pass->undecided;
  if (pass->limit)
    return lc_program_text(search->program, "the search reached %s: %s", pass->limit,
                           what_multiplied(search, pass));
  if (pass->starved)
    return lc_program_text(search->program, "the search cannot end: %s",
                           what_multiplied(search, pass));
  return "the program can wait for ever, since an open server, socket or port keeps the loop alive";
}

const char *lc_reason_endless(lc_search *search) {
  lc_pass prompt = {{0, false}, .seconds = SECONDS_WITHOUT_LAG, .found = lc_pass_stop};
  lc_pass_run(search, &prompt);
  if (prompt.stopped)
    return NULL;
  lc_pass pass = {{INFINITY, false}, .merging = {.width = WIDTH}, .found = lc_pass_stop};
  lc_pass_run(search, &pass);
  return pass.stopped ? NULL : lc_reason_for(search, &pass);
}
