/* HTTP's keep-alive timers close idle connections. A stall can make any of them fire at any point,
 * so with them three requests have millions of states, and without them hundreds. An exploration
 * may leave them out of the model for as long as the program could not tell whether they had fired.
 * realm/adjust/http.js watches for most of the ways in which it could. */
#ifndef LOOPCHECK_SEARCH_KEEP_ALIVE_H
#define LOOPCHECK_SEARCH_KEEP_ALIVE_H

#include "../engine/engine.h"

/* Whether the program has been seen to load `http`. */
bool lc_uses_http(lc_program *program);

/* Whether after this step the program may be able to tell. */
bool lc_shows_keep_alive(const lc_result *result);

/* Fills `effects` with those of the step, but for the setting of those timers. */
void lc_omit_keep_alive(const lc_result *result, GArray *effects);

#endif
