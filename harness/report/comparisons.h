/* Compares the profiles of several reports in full, where a report lists only some outcomes. */
#ifndef LOOPCHECK_HARNESS_REPORT_COMPARISONS_H
#define LOOPCHECK_HARNESS_REPORT_COMPARISONS_H

#include <glib.h>
#include <jansson.h>

#include "oracle/oracle.h"

#define COMPARISON_MAX_OUTCOMES 32

/* `reports` have just been made, of the same cases, with the calm bound and limits in `options`.
 * Each conforming entry of such a case gets "comparisons": [{profile, only_here, reason?}], with
 * the first calm outcomes that another profile lacks, and why the search for them did not finish.
 */
bool comparisons_add(json_t *reports, const lc_options *options, GError **error);

#endif
