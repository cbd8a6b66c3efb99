/* The searches that one release calls for: one for each profile that it may have, but for those
 * which differ only in switches that the program never reaches. */
#ifndef LOOPCHECK_SEARCH_PROFILE_SEARCHES_H
#define LOOPCHECK_SEARCH_PROFILE_SEARCHES_H

#include "exploration.h"

typedef struct lc_searches lc_searches;

lc_searches *lc_searches_new(lc_program *program, bool plain);
void lc_searches_free(lc_searches *searches);

/* `reuses` says that the program is as it was for the releases before, so that their searches may
 * serve this one too. */
void lc_searches_set_release(lc_searches *searches, const lc_release *release, bool reuses);

/* Sets of libraries; see lc_profile_neighbours(). For "any" release, every library is a neighbour.
 */
typedef struct {
  unsigned neighbours, witnesses;
} lc_libraries;

lc_libraries lc_searches_libraries(const lc_searches *searches);

/* Calls `ask` on each of some libraries, newest release first, until it returns false. A profile
 * under which the program cannot be loaded is left out. Returns NULL, or if all were, why. */
const char *lc_searches_each(lc_searches *searches, unsigned libraries,
                             bool (*ask)(lc_search *search, void *data), void *data);

bool lc_searches_speak_for(const lc_searches *searches, const lc_release *other);

/* The caveat and the deviation of any of them. Their APIs are added to `apis`, unless it is NULL.
 */
lc_notes lc_searches_notes(const lc_searches *searches, GHashTable *apis);

long lc_searches_steps(const lc_searches *searches);

#endif
