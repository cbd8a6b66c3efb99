/* Judges programs that collect their order in a list, or count their turns, and print that at the
 * end. Their callbacks are silent, so the target prunes nothing, and each history leaves another
 * value, so none merge.
 *
 * A variable that the program only adds to and prints is an accumulator. Its value now is a prefix
 * of what will be printed, or a lower bound on it. A second search runs a rewritten program, which
 * checks each update against the target (lib/analysis/). Runs that can no longer print the
 * target then end, or merge with each other. All other runs are exactly those of the real program.
 */
#ifndef LOOPCHECK_SEARCH_ACCUMULATORS_H
#define LOOPCHECK_SEARCH_ACCUMULATORS_H

#include "exploration.h"

/* The search of the rewritten program, or NULL if the program has no accumulator. */
lc_search *lc_accumulators_search(lc_search *real, const lc_target *target);
void lc_accumulators_free(lc_search *rewritten);

/* Takes the steps of a run of the rewritten program in the real one, and puts that run in its
 * place. Returns false, and leaves the steps before, if one prints anything else or time runs out.
 */
bool lc_accumulators_confirm(lc_search *rewritten, lc_history *run);

#endif
