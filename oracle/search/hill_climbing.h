/* Hill climbing, for programs whose callbacks are silent and which print their order at the end.
 * The target prunes nothing there and no states merge, so a depth-first search would try every
 * order of the last callbacks before it changed the first.
 *
 * This settles the forks from the first on. It follows each branch of a fork to the end of one run,
 * and keeps the branch whose output agrees longest with the target. It can find the target, but
 * cannot show that no run prints it. It cannot be resumed. */
#ifndef LOOPCHECK_SEARCH_HILL_CLIMBING_H
#define LOOPCHECK_SEARCH_HILL_CLIMBING_H

#include "explorer.h"

void lc_climb_hill(lc_explorer *explorer);

#endif
