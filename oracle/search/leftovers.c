#include "leftovers.h"

#include <math.h>

static const double SECONDS = 0.6;
enum { PATIENCE = 1 << 10, MOST_RUNS = 16 };

static bool count_run(lc_pass *pass, lc_node *last G_GNUC_UNUSED,
                      const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  return ++*(int *)pass->data < MOST_RUNS;
}

/* On a copy, since a pass keeps its results. */
static void run_again(lc_search *search, lc_pass pass) {
  lc_pass_run(search, &pass);
}

/* Follows a few runs to their ends, whatever they print, and then all that begin as the output
 * does. */
const char *lc_leftovers_doubt(lc_search *search, const lc_target *target) {
  lc_trie_rest(search->trie); /* Each engine reserves all the memory that it may use. */
  lc_program program = *search->program;
  program.seeks_leftovers = true;
  program.deadline = lc_processor_seconds() + SECONDS;
  lc_search again = {&program, .trie = lc_trie_new(&program, lc_trie_profile(search->trie), false)};
  lc_target scratch;
  lc_target_init(&scratch, target->text, target->length, target->exit_code);
  int runs = 0;
  lc_pass pass = {{INFINITY, false},    .merging = {.gains = true}, .seconds = SECONDS / 2,
                  .patience = PATIENCE, .found = count_run,         .data = &runs};
  run_again(&again, pass);
  pass.target = &scratch;
  if (!program.leftover)
    run_again(&again, pass);
  lc_target_clear(&scratch);
  lc_trie_free(again.trie);
  return program.leftover;
}
