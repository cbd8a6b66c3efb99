/* A baseline: what one runtime is known to get wrong. schemas/baseline.schema.json has its form. */
#ifndef LOOPCHECK_HARNESS_BASELINE_BASELINE_H
#define LOOPCHECK_HARNESS_BASELINE_BASELINE_H

#include "harness/support/document.h"
#include "harness/verdicts/gate.h"

extern const DocumentKind BASELINE_DOCUMENT;

/* The baseline's profile, unless the user chose one. The result points into both. */
ProfileChoice baseline_profile(const json_t *baseline, ProfileChoice choice);

/* Lets an entry's failure pass if it is as listed, and fails a listed case that passes. Says which
 * in the entry's "baseline": {status: "known", "changed" or "fixed", message}. */
void baseline_review(json_t *entry, void *baseline);

/* gate_run(), against the baseline in a file. */
json_t *baseline_run(const char *path, GateSettings settings, Suite *suite,
                     const Selector *selector, GError **error);

#endif
