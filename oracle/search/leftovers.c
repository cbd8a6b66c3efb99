#include "leftovers.h"

#include <math.h>

static const double INSTALMENT_WORK = 5000;
static const double MOST_WORK = 300000;
static const double EXTRA_SECONDS = 1;
enum { PATIENCE = 1 << 10, MOST_RUNS = 16 };

static bool count_run(lc_exploration *exploration, lc_history run G_GNUC_UNUSED,
                      const GString *output G_GNUC_UNUSED, lc_progress progress G_GNUC_UNUSED) {
  return ++*(int *)exploration->data < MOST_RUNS;
}

/* Every run that begins as the output does has been followed. A change to the disk may come after
 * the place where they part from it, so this also follows a few to their ends. */
const char *lc_leftovers_doubt(lc_search *search) {
  lc_program *program = search->program;
  int runs = 0;
  lc_exploration any = {{INFINITY, false},
                        .merging = {.gains = true},
                        .patience = PATIENCE,
                        .found = count_run,
                        .data = &runs};
  lc_explorer *explorer = lc_explorer_new(search, &any);
  double deadline = program->deadline;
  program->deadline += EXTRA_SECONDS;
  while (!program->notes->leftover && runs == 0 && any.work < MOST_WORK &&
         lc_explorer_resume(explorer, INSTALMENT_WORK))
    ;
  program->deadline = deadline;
  lc_explorer_free(explorer);
  return program->notes->leftover;
}
