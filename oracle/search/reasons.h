/* Says why a pass did not see every run. */
#ifndef LOOPCHECK_SEARCH_REASONS_H
#define LOOPCHECK_SEARCH_REASONS_H

#include "pass.h"

const char *lc_reason_for(const lc_search *search, const lc_pass *pass);

/* Returns NULL if some run of the program ends, and otherwise why none is known to. */
const char *lc_reason_endless(lc_search *search);

#endif
