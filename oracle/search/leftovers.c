#include "leftovers.h"

#include <math.h>

static const double WORK = 300000;
static const double EXTRA_SECONDS = 1;
enum { PATIENCE = 1 << 10, MOST_RUNS = 16 };

static bool count_run(lc_exploration *exploration, lc_history run G_GNUC_UNUSED,
                      const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  return ++*(int *)exploration->data < MOST_RUNS;
}

/* On a copy, since an exploration keeps its results. */
static void run_again(lc_search *search, lc_exploration exploration) {
  lc_explore(search, &exploration, WORK);
}

/* Follows a few runs to their ends, whatever they print, and then all that begin as the output
 * does. */
const char *lc_leftovers_doubt(lc_search *search, const lc_target *target) {
  lc_graph_release_engines(
      search->graph); /* Each engine reserves all the memory that it may use. */
  lc_program program = *search->program;
  program.seeks_leftovers = true;
  program.deadline += EXTRA_SECONDS;
  lc_search again = {&program,
                     .graph = lc_graph_new(&program, lc_graph_profile(search->graph), false)};
  lc_target scratch = lc_target_like(target);
  int runs = 0;
  lc_exploration exploration = {{INFINITY, false},
                                .merging = {.gains = true},
                                .patience = PATIENCE,
                                .found = count_run,
                                .data = &runs};
  run_again(&again, exploration);
  exploration.target = &scratch;
  if (!program.leftover)
    run_again(&again, exploration);
  lc_target_clear(&scratch);
  lc_graph_free(again.graph);
  return program.leftover;
}
