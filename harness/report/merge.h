/* Reads saved reports, and puts shards together again. */
#ifndef LOOPCHECK_HARNESS_REPORT_MERGE_H
#define LOOPCHECK_HARNESS_REPORT_MERGE_H

#include "harness/cases/suite.h"
#include "harness/support/document.h"

/* A report or a matrix. */
extern const DocumentKind REPORT_DOCUMENT;

/* `parts` is an array of {file, report}. Returns the report that one whole run would have given,
 * or fails if a shard is missing, repeated or from another run. */
json_t *merge_shards(const json_t *parts, Suite *suite, GError **error);

#endif
