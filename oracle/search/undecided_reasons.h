/* Says why an exploration did not see every run. */
#ifndef LOOPCHECK_SEARCH_UNDECIDED_REASONS_H
#define LOOPCHECK_SEARCH_UNDECIDED_REASONS_H

#include "exploration.h"

const char *lc_reason_for(const lc_search *search, const lc_exploration *exploration);

/* Returns NULL if some run of the program ends, and otherwise why none is known to. */
const char *lc_reason_endless(lc_search *search);

#endif
