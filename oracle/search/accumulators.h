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

#include "judge.h"

/* As lc_judge(), but it records nothing in the target. The answer is undecided at once if the
 * program has no accumulator. */
lc_judgement lc_judge_accumulators(lc_search *search, const lc_target *target, int calm_lag_ms,
                                   lc_witness *witness);

#endif
