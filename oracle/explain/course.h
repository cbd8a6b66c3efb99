/* Finds where in the loop each step of a history falls, such that one run of the model has them
 * all.
 *
 * The search merges states that came by different ways, so a merged state has no one iteration.
 * Here states merge only if every step so far fell in the same place for both. */
#ifndef LOOPCHECK_EXPLAIN_COURSE_H
#define LOOPCHECK_EXPLAIN_COURSE_H

#include "route.h"

/* Sets the place of each lc_stop of a route whose steps `bound` allows. Places that need no lag
 * are preferred, and then early ones, so that routes which begin alike mostly get the same places.
 * Returns false if time runs out. */
bool lc_course_set(const lc_search *search, lc_bound bound, GArray *route);

#endif
