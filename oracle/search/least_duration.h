/* How long a run must take at the least: the time for which its timers and Atomics.wait make it
 * wait, if all computing takes none. A real run that ends sooner had a timer fire early. */
#ifndef LOOPCHECK_SEARCH_LEAST_DURATION_H
#define LOOPCHECK_SEARCH_LEAST_DURATION_H

#include "exploration.h"

/* For an allowed output, which `witness` prints. If no run as short as `took_ms` gives it,
 * sets the judgement's `duration_ms`. If the search cannot tell, makes the judgement undecided. */
void lc_duration_check(lc_search *search, const lc_target *target, lc_history witness,
                       lc_judgement *judgement);

#endif
