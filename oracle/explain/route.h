/* Walks one history through the model again, to learn where in the loop each step falls. */
#ifndef LOOPCHECK_EXPLAIN_ROUTE_H
#define LOOPCHECK_EXPLAIN_ROUTE_H

#include "../search/judge.h"

typedef struct {
  long iteration;
  lc_phase phase;
  bool alarm_too_soon; /* Since the step before; see lc_state. */
} lc_place;

typedef struct {
  const lc_node *node;
  lc_place place;
} lc_stop;

/* An array of lc_stop, from loading the program to the witness's last step, under the first of a
 * few rising bounds that allows them, beginning with the witness's own. If that step does not end
 * the run, one way to go on follows. The places are those of one run. Returns NULL if time runs
 * out, or if no bound allows them. */
GArray *lc_route_find(lc_search *search, lc_witness witness, int calm_lag_ms);

#endif
