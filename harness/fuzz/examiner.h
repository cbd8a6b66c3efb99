/* Puts generated programs through the gate. */
#ifndef LOOPCHECK_HARNESS_FUZZ_EXAMINER_H
#define LOOPCHECK_HARNESS_FUZZ_EXAMINER_H

#include "harness/fuzz/tree.h"
#include "harness/shake/shake.h"

typedef struct Examiner Examiner;

/* Probes the runtime for all that the grammar can use. Keeps the runner open until it is freed.
 * `shaking` is NULL for plain runs. */
Examiner *examiner_new(const GateSettings *settings, const ShakeSettings *shaking, Suite *suite,
                       GError **error);
void examiner_free(Examiner *examiner);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Examiner, examiner_free)

const Gate *examiner_gate(const Examiner *examiner);

/* How many programs it can work on at once. */
guint examiner_width(const Examiner *examiner);

/* Returns an array with a report's entry for each of the Programs. */
json_t *examine(Examiner *examiner, const GPtrArray *programs, GError **error);

/* Whether an entry shows the runtime doing something wrong, and not merely lacking an API. */
bool entry_is_failure(const json_t *entry);

#endif
