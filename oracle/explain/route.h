/* Walks one history through the model again, to learn where in the loop each step falls. */
#ifndef LOOPCHECK_EXPLAIN_ROUTE_H
#define LOOPCHECK_EXPLAIN_ROUTE_H

#include "../search/verdict.h"

typedef struct {
  const lc_node *node;
  lc_phase phase;
  long iteration;
  bool alarm_too_soon;
} lc_stop;

/* An array of lc_stop, from loading the program to the witness's last step, under the first of a
 * few rising bounds that allows them, beginning with the witness's own. If that step does not end
 * the run, one way to go on follows. Returns NULL if time runs out, or if no bound allows them. */
GArray *lc_route_find(lc_search *search, lc_witness witness, int calm_lag_ms);

#endif
