/* Among thousands of timers, several others could have run in the place of each one that did, and
 * the engine must run them all to see that they print the wrong line. The same few come up at
 * hundreds of forks in a row. But in a stateless program (lib/analysis/stateless.js) a timer prints
 * the same whenever it runs, so once is enough. */
#ifndef LOOPCHECK_SEARCH_FIXED_PRINTS_H
#define LOOPCHECK_SEARCH_FIXED_PRINTS_H

#include "explorer.h"

/* Is told of each step that a branch has taken. */
void lc_fixed_prints_update(lc_branch *branch);

/* Is told of a step that has run after a branch's history. */
void lc_fixed_prints_learn(lc_explorer *explorer, const lc_branch *branch, lc_node *node);

/* Whether a step after a branch's history is known to part from the target, which then records it.
 */
bool lc_fixed_prints_rule_out(lc_explorer *explorer, const lc_branch *branch, lc_step step);

#endif
