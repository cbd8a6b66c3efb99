/* The verdicts, what each means for the gate, and the exit code that a report comes to. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_SUMMARY_H
#define LOOPCHECK_HARNESS_VERDICTS_SUMMARY_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef enum {
  STATUS_PASSED = 0,
  STATUS_FAILED = 1,
  STATUS_BAD_INPUT = 2,
  STATUS_UNDECIDED = 3,
  STATUS_FAULT = 4,
} Status;

typedef struct {
  const char *name;
  const char *gate; /* "pass", "fail", "undecided" or "skip" */
} Verdict;

/* Ends with a null name. */
extern const Verdict VERDICTS[];

/* Returns NULL if there is no such verdict. */
const Verdict *verdict_named(const char *name);

/* Sets "summary" from each entry's "verdict" and "gate":
 * {verdicts: {NAME: count}, pass, fail, undecided, skip, known, exit} */
void report_summarize(json_t *report);

Status report_status(const json_t *report);

/* Fails if at least `count` programs, and at least one, cannot be read or parsed. */
bool report_check_programs(const json_t *report, size_t count, GError **error);

/* Whether it fails only because every case was skipped. */
bool report_judged_nothing(const json_t *report);

#endif
