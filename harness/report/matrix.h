/* Reports on the same cases, side by side: {format, reports, differences, undecided}. A row is a
 * case, and a column is a report. The last two name the cases that differ, and that may. */
#ifndef LOOPCHECK_HARNESS_REPORT_MATRIX_H
#define LOOPCHECK_HARNESS_REPORT_MATRIX_H

#include <glib.h>
#include <stdbool.h>

#include "harness/verdicts/summary.h"

/* Both fail unless the reports are on the same cases. */
bool matrix_check_cases(const json_t *reports, GError **error);
json_t *matrix_new(json_t *reports, GError **error);

/* The worst of the reports' statuses. */
Status matrix_status(const json_t *matrix);

size_t matrix_rows(const json_t *matrix);
size_t matrix_columns(const json_t *matrix);
const json_t *matrix_report(const json_t *matrix, size_t column);
const json_t *matrix_entry(const json_t *matrix, size_t row, size_t column);

/* An array of {rule?, rows}, in the catalogue's order, and last the programs without a rule. A
 * case is under every rule that it names, or only under the first. */
json_t *matrix_rows_by_rule(const json_t *matrix, bool first_only);

/* The rows that differ or may, by rule, and each runtime's summary. */
void text_matrix(GString *out, const json_t *matrix);
void text_matrix_summary(GString *out, const json_t *matrix);

/* Differences in 2 of 5 cases; 1 more could not be compared */
void describe_matrix_totals(GString *out, const json_t *matrix);

/* In what a row's columns differ, and what is not known of that, a line each, after `indent`. */
void describe_matrix_row(GString *out, const json_t *matrix, size_t row, const char *indent);

#endif
