/* The exhaustive search: every outcome within a bound, and the least lag of each. */
#ifndef LOOPCHECK_SEARCH_LIST_OUTCOMES_H
#define LOOPCHECK_SEARCH_LIST_OUTCOMES_H

#include "exploration.h"

/* The outcomes of all the profiles that have been searched. */
typedef struct {
  lc_scope scope;
  int calm_lag_ms;
  GHashTable *known;  /* A set of lc_outcome, by output and exit code */
  const char *reason; /* Why there may be more */
  bool can_end;
  bool admits_no_more; /* The searches that follow only confirm what is known. */
  bool has_refused;    /* One of them found something else. */
  int library;         /* Of the present search */
} lc_outcomes;

void lc_outcomes_init(lc_outcomes *outcomes, lc_scope scope, int calm_lag_ms);
void lc_outcomes_clear(lc_outcomes *outcomes);

void lc_outcomes_search(lc_outcomes *outcomes, lc_search *search);

/* An array of lc_outcome in the order of lc_listing, which points into `outcomes`. Those that were
 * not found under all of `libraries` are uncertain. */
GArray *lc_outcomes_sorted(const lc_outcomes *outcomes, unsigned libraries);

#endif
