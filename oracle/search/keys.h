/* V8 and QuickJS differ on `table[key]++` if the key is an object. The exact form needs the source
 * parsed and rewritten, which is slow, so lib/engine/rewrite.js skips that where it sees no such
 * object. It can overlook one, so an output is forbidden only if the exact form forbids it too. */
#ifndef LOOPCHECK_SEARCH_KEYS_H
#define LOOPCHECK_SEARCH_KEYS_H

#include "exploration.h"

/* Returns NULL, or why an output that the search forbids may still be Node's. */
const char *lc_keys_doubt(lc_search *search, const lc_target *target);

#endif
