/* How long a run must take at the least: the time for which its timers and busy-waits make it wait,
 * if all computing takes none. A real run that ends sooner had a timer fire early. */
#ifndef LOOPCHECK_SEARCH_DURATION_H
#define LOOPCHECK_SEARCH_DURATION_H

#include "pass.h"

/* A pass that follows the runs of at most `most_ms`. It merges every two like states, which can
 * only make a run seem shorter. */
lc_pass lc_duration_pass(bool odd, double most_ms);

/* No run needs longer than it would take to sit out all its timers and waits one after another. */
double lc_duration_at_most(const lc_node *last);

/* For an allowed output, whose run ends at `witness`. If no run as short as `took_ms` gives it,
 * sets the judgement's `duration_ms`. If the search cannot tell, makes the judgement undecided. */
void lc_duration_check(lc_search *search, const lc_target *target, lc_node *witness, bool odd,
                       lc_judgement *judgement);

#endif
