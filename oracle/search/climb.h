/* A search for programs whose callbacks are silent and which print their order later. The target
 * prunes nothing there, and depth first would try every order of the last callbacks before it
 * changed the first. This settles the forks from the first on, each for the branch whose run then
 * agrees longest with the target. It can find a run, and cannot show that there is none. */
#ifndef LOOPCHECK_SEARCH_CLIMB_H
#define LOOPCHECK_SEARCH_CLIMB_H

#include "walk.h"

void lc_climb(lc_walk *walk);

#endif
