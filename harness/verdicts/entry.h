/* One case's entry in the report: what was observed, and the verdict that follows. No processes. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_ENTRY_H
#define LOOPCHECK_HARNESS_VERDICTS_ENTRY_H

#include "harness/cases/case.h"
#include "runner/process.h"

json_t *entry_new(const Case *program);

/* Counts a run under "observed", with those that printed the same and ended in the same way. */
void entry_record_run(json_t *entry, const ProcessResult *result);

/* The parameters with which the oracle judges an observation. A shaken run's length means nothing.
 */
json_t *observation_question(const json_t *observation, bool shaken);

/* Adds the oracle's judgement to an observation. Unless the run was shaken, an output that needs
 * a stall or a wait longer than the run itself is forbidden. */
void observation_set_judgement(json_t *observation, json_t *judgement, bool shaken);

/* Whether the oracle's judgement allows an observation, given how short its run was. */
bool judgement_allows(const json_t *judgement, const json_t *observation, bool shaken);

/* Whether it is a wrong output, and not just what a run that was cut off had printed. */
bool observation_is_violation(const json_t *observation);

/* The verdict that it alone would bring: "violation", "crash" or "timeout"; or NULL. */
const char *observation_failure(const json_t *observation);

const json_t *entry_first_violation(const json_t *entry);
size_t entry_count_runs(const json_t *entry);

/* Makes each violation undecided. */
void entry_doubt_violations(json_t *entry, const char *reason);

/* Whether all runs were allowed, and none was calm although one could have been. */
bool entry_lacks_calm_run(const json_t *entry);

/* Records what else counts as calm for this case alone: a greater lag, unless that is 0, and the
 * wake-up of a build without a start-up snapshot. Leaves each run to be judged again. */
void entry_widen_calm(json_t *entry, int calm_lag_ms, bool lacks_snapshot);
bool entry_has_wider_calm(const json_t *entry);

/* Sets "verdict", "gate" and, unless `reason` is NULL, "reason". */
void entry_set_verdict(json_t *entry, const char *verdict, const char *reason);

/* Leaves it undecided, since the program cannot be read or parsed. */
void entry_set_invalid(json_t *entry, const char *reason);

/* Sets the verdict from judged observations. `duration_ms` is the least that a run should take. */
void entry_conclude(json_t *entry, bool may_be_implausible, double timeout_seconds,
                    int duration_ms);

#endif
