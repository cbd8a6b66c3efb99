/* A beam search with backtracking, for programs in which timers set timers. There the zones of one
 * history double every few steps, though almost any of them would lead to the target.
 *
 * A branch with more zones than the beam is wide is split. The largest go first, and the rest are
 * set aside on the frontier. If the search gets stuck and comes back to those, it first tries their
 * convex hull, which is a single zone. If not even that gets past the place, they are dropped.
 * No run is lost, so this can both find the target and show that no run prints it. */
#ifndef LOOPCHECK_SEARCH_BEAM_SEARCH_H
#define LOOPCHECK_SEARCH_BEAM_SEARCH_H

#include "explorer.h"

void lc_beam_search(lc_explorer *explorer);

#endif
