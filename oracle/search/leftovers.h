/* An output that is judged after its run meets the disk as that run left it. This asks whether the
 * run may have changed something that it had looked at. core/leftovers.js applies the
 * test to every step that any exploration takes. */
#ifndef LOOPCHECK_SEARCH_LEFTOVERS_H
#define LOOPCHECK_SEARCH_LEFTOVERS_H

#include "exploration.h"

/* For a search that has forbidden an output. Returns NULL, or why the program may have found other
 * files than the oracle does. */
const char *lc_leftovers_doubt(lc_search *search);

#endif
