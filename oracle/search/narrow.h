/* A search for programs in which timers set timers, where the zones of one history double every
 * few steps. It goes on with the roomiest few and puts the rest aside. Once a run has got stuck,
 * it takes up only those whose hull can get past that place, which is cheap to rule out. Nothing
 * is lost, so it can both find a run and show that there is none. */
#ifndef LOOPCHECK_SEARCH_NARROW_H
#define LOOPCHECK_SEARCH_NARROW_H

#include "walk.h"

void lc_narrow(lc_walk *walk);

#endif
