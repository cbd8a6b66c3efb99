#include "leftovers.h"

#include <math.h>

static const double SECONDS = 0.6;
static const double SECONDS_FOR_ONE = 0.1;
enum { PATIENCE = 1 << 10, RUNS_FOR_ONE = 16 };

static bool count_run(lc_pass *pass, lc_node *last G_GNUC_UNUSED,
                      const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  return ++*(int *)pass->data < RUNS_FOR_ONE;
}

/* Follows a few runs to their ends, whatever they print, under each supposition in turn. */
const char *lc_leftovers_doubt(lc_search *search) {
  lc_trie_rest(search->trie); /* Each engine reserves all the memory that it may use. */
  lc_leftovers leftovers = {0};
  lc_program program = *search->program;
  program.leftovers = &leftovers;
  program.deadline = lc_processor_seconds() + SECONDS;
  for (; leftovers.supposed <= leftovers.suppositions && !leftovers.doubt &&
         lc_processor_seconds() < program.deadline;
       leftovers.supposed++) {
    lc_search trial = {&program,
                       .trie = lc_trie_new(&program, lc_trie_profile(search->trie), false)};
    int runs = 0;
    lc_pass pass = {{INFINITY, false},    .merging = {.gains = true}, .seconds = SECONDS_FOR_ONE,
                    .patience = PATIENCE, .found = count_run,         .data = &runs};
    lc_pass_run(&trial, &pass);
    lc_trie_free(trial.trie);
  }
  return leftovers.doubt;
}
