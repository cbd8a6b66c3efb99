/* The failures that a campaign has found: one saved case for each kind. */
#ifndef LOOPCHECK_HARNESS_FUZZ_FINDINGS_H
#define LOOPCHECK_HARNESS_FUZZ_FINDINGS_H

#include "harness/fuzz/shrink.h"

typedef struct Findings Findings;

/* The directory is made when the first failure is kept. `examiner` is for shrinking. */
Findings *findings_new(const char *directory, int seed, Examiner *examiner);
void findings_free(Findings *findings);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Findings, findings_free)

/* Saves a failure as it is, so that an interruption cannot lose it. `index` is the program's. */
bool findings_keep(Findings *findings, const Failure *failure, int index, GError **error);

/* Shrinks a failure that was kept. If it is of a known kind, it is counted and its file removed. */
bool findings_digest(Findings *findings, Failure *failure, int index, gint64 deadline,
                     GError **error);

/* An array, which it owns, of
 * {path, index, verdict, statements, count, reason?, observed?, reproduce} */
json_t *findings_to_json(const Findings *findings);

#endif
