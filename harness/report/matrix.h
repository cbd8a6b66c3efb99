/* Reports on the same cases, side by side: {format, reports, differences}. A row is a case, and a
 * column is a report. */
#ifndef LOOPCHECK_HARNESS_REPORT_MATRIX_H
#define LOOPCHECK_HARNESS_REPORT_MATRIX_H

#include <glib.h>
#include <stdbool.h>

#include "harness/verdicts/summary.h"

/* Fails unless the reports are on the same cases. */
json_t *matrix_new(json_t *reports, GError **error);

/* The worst of the reports' statuses. */
Status matrix_status(const json_t *matrix);

size_t matrix_rows(const json_t *matrix);
size_t matrix_columns(const json_t *matrix);
const json_t *matrix_report(const json_t *matrix, size_t column);
const json_t *matrix_entry(const json_t *matrix, size_t row, size_t column);

/* The first column that passes and whose profile allows the same calm outcomes as this one's. The
 * orders that happened to be seen do not count. Returns -1 if this column does not pass. */
int matrix_first_alike(const json_t *matrix, size_t row, size_t column);

/* Tells apart, from A on, columns that pass with different calm outcomes. Otherwise a space. */
char matrix_letter(const json_t *matrix, size_t row, size_t column);

/* Whether the verdicts differ, or what the profiles allow. A skipped case differs from nothing. */
bool matrix_row_differs(const json_t *matrix, size_t row);

/* An array of {rule?, rows}, in the catalogue's order, and last the programs without a rule. A
 * case is under every rule that it names, or only under the first. */
json_t *matrix_rows_by_rule(const json_t *matrix, bool first_only);

/* The rows that differ, by rule, and each runtime's summary. */
void text_matrix(GString *out, const json_t *matrix);
void text_matrix_summary(GString *out, const json_t *matrix);

#endif
