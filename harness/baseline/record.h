/* Makes a baseline by running cases, more often than a gate does and their failures again. */
#ifndef LOOPCHECK_HARNESS_BASELINE_RECORD_H
#define LOOPCHECK_HARNESS_BASELINE_RECORD_H

#include "harness/verdicts/gate.h"

/* Each round has this many times the runs of a gate, so that it meets the rare failures first. */
#define RECORD_THOROUGHNESS 4

/* Returns the baseline that replaces `old`, which may be NULL. Cases that the selector leaves out
 * keep their listings. `*report` receives the report of the first round. */
json_t *baseline_record(json_t *old, GateSettings settings, Suite *suite, const Selector *selector,
                        json_t **report, GError **error);

#endif
