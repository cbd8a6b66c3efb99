/* Finds the least lag of each outcome of a listing, and whether it is calm. It explores again under
 * lower bounds, bisecting for all outcomes at once, along only the steps that lead to them. */
#ifndef LOOPCHECK_SEARCH_LEAST_LAGS_H
#define LOOPCHECK_SEARCH_LEAST_LAGS_H

#include "exploration.h"

typedef struct {
  lc_search *search;
  GHashTable *findings;
  lc_bound bound; /* Each is known to lie within this. */
  int calm_lag_ms;
  bool omits_keep_alive; /* As the exploration that found them did */
  bool bounds_will_do;   /* Only `calm` need be exact. */

  size_t sought;     /* How many findings the present exploration has yet to reach */
  const char *limit; /* If not NULL, some lags are only upper bounds because of this. */
} lc_least_lags;

void lc_least_lags_set(lc_least_lags *self);

#endif
