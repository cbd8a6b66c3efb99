/* Asks the oracle for every outcome of each case, on every release in the case's range. */
#ifndef LOOPCHECK_HARNESS_EXPECTED_SURVEY_H
#define LOOPCHECK_HARNESS_EXPECTED_SURVEY_H

#include "harness/cases/case.h"

/* `findings` is as claims.h describes, except that it stops at a listing that is not complete.
 * Returning false ends the survey. */
typedef bool (*Surveyed)(const Case *program, const json_t *findings, void *data, GError **error);

/* Every case must have a header. They finish in no particular order. */
bool survey(const GPtrArray *cases, const lc_options *options, int jobs, Surveyed surveyed,
            void *data, GError **error);

#endif
