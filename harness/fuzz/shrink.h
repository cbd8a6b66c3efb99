/* Makes a failing program as small as it can be while it still fails in the same way. */
#ifndef LOOPCHECK_HARNESS_FUZZ_SHRINK_H
#define LOOPCHECK_HARNESS_FUZZ_SHRINK_H

#include "harness/fuzz/examiner.h"

/* A program, and the report's entry that shows it failing. It owns both. */
typedef struct {
  Program *program;
  json_t *entry;
} Failure;

void failure_clear(Failure *failure);

/* Tries `count` edits side by side, and makes the first that keeps the verdict. `*kept` says
 * whether there was one. */
bool shrink_by(Examiner *examiner, Failure *failure, const Edit *edits, guint count, bool *kept,
               GError **error);

/* Goes on until no single edit keeps the verdict, or until `deadline` on the monotonic clock. */
bool shrink(Examiner *examiner, Failure *failure, gint64 deadline, GError **error);

#endif
