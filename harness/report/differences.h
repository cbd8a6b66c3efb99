/* How the columns of a matrix's row compare. This reads only the reports, and starts no process. */
#ifndef LOOPCHECK_HARNESS_REPORT_DIFFERENCES_H
#define LOOPCHECK_HARNESS_REPORT_DIFFERENCES_H

#include <jansson.h>
#include <stdbool.h>

typedef enum { MATCH_SAME, MATCH_UNDECIDED, MATCH_DIFFERENT } Match;

/* Whether the verdict is agreement or variance. */
bool entry_conforms(const json_t *entry);

/* Two columns that conform differ if one's profile is proven to lack a calm outcome of the other's;
 * the orders that happened to be seen do not count. Any other two differ if one fails in a way that
 * the other does not, or if only one printed some output that was not allowed. A skipped case
 * differs from nothing. */
Match matrix_match(const json_t *matrix, size_t row, size_t column, size_t other);

/* The greatest of those for any two columns. */
Match matrix_row_match(const json_t *matrix, size_t row);

/* Adds to an array the outcomes or observations by which a column differs from the others. */
void matrix_add_own_outcomes(json_t *outcomes, const json_t *matrix, size_t row, size_t column);

/* Why the profiles of two conforming columns could not be compared, or NULL. */
const char *matrix_row_doubt(const json_t *matrix, size_t row);

/* Tells apart, from A on, conforming columns that differ. Otherwise a space. */
char matrix_letter(const json_t *matrix, size_t row, size_t column);

/* The calm outcomes that an entry lists, after any others that its runs showed. */
json_t *entry_calm_outcomes(const json_t *entry);

/* Whether two reports were judged by the same model, and so allow the same. */
bool reports_share_model(const json_t *a, const json_t *b);

#endif
