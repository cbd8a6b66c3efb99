/* Makes a baseline by running cases, more often than a gate does and their failures again. */
#ifndef LOOPCHECK_HARNESS_BASELINE_RECORD_H
#define LOOPCHECK_HARNESS_BASELINE_RECORD_H

#include "harness/verdicts/gate.h"

/* Each round has this many times the runs of a gate, so that it meets the rare failures first. */
#define RECORD_THOROUGHNESS 4

typedef struct {
  json_t *report;   /* Of the first round */
  json_t *rounds;   /* For each case's name, an array of its entry in each round */
  json_t *obsolete; /* By name, the listings of cases that a run of the whole suite did not find */
  bool whole_suite;
} Recording;

/* Runs the cases. `old` is the baseline so far, or NULL. Clear `recording` even if this fails. */
bool recording_make(Recording *recording, const json_t *old, GateSettings settings, Suite *suite,
                    const Selector *selector, GError **error);
void recording_clear(Recording *recording);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Recording, recording_clear)

/* Returns the baseline that replaces `current`, which may be NULL, and may have changed since the
 * recording began. Cases that were not run keep their listings, unless those are obsolete. */
json_t *recording_apply(const Recording *recording, json_t *current);

#endif
