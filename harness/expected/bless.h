/* Checks cases against the oracle, and keeps expected/allowed/ in step with them. */
#ifndef LOOPCHECK_HARNESS_EXPECTED_BLESS_H
#define LOOPCHECK_HARNESS_EXPECTED_BLESS_H

#include "harness/cases/selection.h"

typedef struct {
  bool check; /* Change nothing, and count a file that is out of date as a problem. */
  lc_options oracle;
  int jobs;
} BlessSettings;

/* A case with a problem keeps its old file. A case outside the suite is only checked. Returns
 * {cases, written: [name], removed: [path], problems: [{case, problem, undecided}]} */
json_t *bless(Suite *suite, const Selector *selector, const BlessSettings *settings,
              GError **error);

#endif
