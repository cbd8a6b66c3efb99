/* QuickJS hashes two things by address: a shape by its prototype, and an object or symbol that is
 * the key of a Map, Set, WeakMap or WeakSet. A heap that has moved needs those tables rebuilt. */
#ifndef LOOPCHECK_ENGINE_IMAGE_REHASH_H
#define LOOPCHECK_ENGINE_IMAGE_REHASH_H

#include "../host.h"

/* Also forgets the top of the stack, which each step sets anew. Heaps that differed only by having
 * been made elsewhere are then equal. It allocates nothing. */
void lc_rehash(const lc_run_state *run);

#endif
