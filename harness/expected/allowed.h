/* The files under expected/allowed/: each case's outcomes, for review and for other test runners.
 */
#ifndef LOOPCHECK_HARNESS_EXPECTED_ALLOWED_H
#define LOOPCHECK_HARNESS_EXPECTED_ALLOWED_H

#include "harness/cases/case.h"

/* The path of a suite case's file. */
char *allowed_path(Suite *suite, const Case *program, GError **error);

/* What that file should hold: JSON, with a line for each outcome, and releases that have the same
 * outcomes grouped. `findings` is as claims.h describes. */
GString *allowed_contents(const Case *program, const json_t *findings);

/* The paths of the files that belong to none of `cases`. */
GPtrArray *allowed_strays(Suite *suite, const GPtrArray *cases, GError **error);

#endif
