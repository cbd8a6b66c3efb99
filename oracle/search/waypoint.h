/* No output is forbidden until some run is known to end (undecided_reasons.h). A long run that has
 * followed a target is most of the way there, so the search keeps a place near its tip from which
 * to finish it. */
#ifndef LOOPCHECK_SEARCH_WAYPOINT_H
#define LOOPCHECK_SEARCH_WAYPOINT_H

#include "explorer.h"

/* Is told of each branch before its step is taken. */
void lc_waypoint_pass(lc_explorer *explorer, const lc_branch *branch);

/* Whether a run from the waypoint is found to end within a budget of work. It uses that up. */
bool lc_waypoint_leads_to_end(lc_search *search, double budget);

/* Accepts NULL. */
void lc_waypoint_free(struct lc_waypoint *self);

#endif
