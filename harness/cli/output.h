/* Writes what a command found, as --format and --output say. */
#ifndef LOOPCHECK_HARNESS_CLI_OUTPUT_H
#define LOOPCHECK_HARNESS_CLI_OUTPUT_H

#include "harness/cli/command.h"

/* Writes `result` as JSON, or as the text that `describe` makes of it. */
#define RESULT_FORMATS "text|json"
bool output_result(const Options *options, const json_t *result,
                   void (*describe)(GString *out, const json_t *result), GError **error);

/* Writes a gate's report. If that goes to a file, standard error gets the summary line. */
#define REPORT_FORMATS "text|json|tap|junit|html"
bool output_report(const Options *options, const json_t *report, GError **error);

/* The same for a matrix. */
#define MATRIX_FORMATS "text|json|html"
bool output_matrix(const Options *options, const json_t *matrix, GError **error);

#endif
