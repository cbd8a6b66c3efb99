/* A hash of the state of an engine that does not depend on how the state came about, so that the
 * search can merge histories. Model checkers call this heap canonicalization.
 *
 * It covers what differs from the base (checkpoints.h): each old block that has changed, under its
 * address, and each new block that those reach, under the number that a breadth-first walk gives
 * it. Garbage is not reached. What only records the order of allocation is left out: reference
 * counts, the collector's list, hash tables, spare capacity, and the sharing of shapes and short
 * strings. A block of any other kind is hashed word for word.
 *
 * Equal states that get two fingerprints only cost time. Two states that shared one would lose
 * outcomes, so nothing is left out that a program could observe. */
#ifndef LOOPCHECK_ENGINE_FINGERPRINT_H
#define LOOPCHECK_ENGINE_FINGERPRINT_H

#include "checkpoints.h"
#include "engine.h"

typedef struct {
  uint64_t low, high;
} lc_digest;

/* The digest of another digest followed by some bytes. */
lc_digest lc_digest_extend(lc_digest digest, const void *bytes, size_t length);

static inline bool lc_digest_equal(lc_digest a, lc_digest b) {
  return a.low == b.low && a.high == b.high;
}

typedef struct lc_fingerprinter lc_fingerprinter;

/* False if the oracle was linked with a QuickJS whose structures are not those that it knows. */
bool lc_can_fingerprint(const lc_engine *engine);

/* The engine must be at the base. Fingerprints compare only if one fingerprinter took both. */
lc_fingerprinter *lc_fingerprinter_new(const lc_engine *engine, lc_checkpoints *checkpoints);
void lc_fingerprinter_free(lc_fingerprinter *self);

/* The engine must be at its top checkpoint. Adds the number of words hashed to `*words`. */
lc_digest lc_fingerprint(lc_fingerprinter *self, size_t *words);

#endif
