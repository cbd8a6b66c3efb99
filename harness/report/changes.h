/* Which of a program's outcomes one release allows and another does not. */
#ifndef LOOPCHECK_HARNESS_REPORT_CHANGES_H
#define LOOPCHECK_HARNESS_REPORT_CHANGES_H

#include "runner/oracle_child.h"

/* A program under one release. */
typedef struct {
  OracleChild *oracle;
  lc_release release;
  json_t *listing; /* The answer to QUESTION_LIST */
} Side;

/* Sets the listing, given the oracle and the release. */
bool side_list(Side *side, lc_scope scope, GError **error);
void side_clear(Side *side);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

/* The listed outcomes of `side` that `other` is proven to lack. There may be more, unless both
 * listings are complete. If `shared` is not NULL, it receives the number that both listings have.
 */
json_t *side_only_outcomes(const Side *side, const Side *other, int *shared);

/* Why one of the two listings is incomplete, or NULL if neither is. */
json_t *sides_doubt(const Side *a, const Side *b);

#endif
