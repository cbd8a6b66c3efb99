/* Turns what one case did into its listing in a baseline. No processes. */
#ifndef LOOPCHECK_HARNESS_BASELINE_LISTING_H
#define LOOPCHECK_HARNESS_BASELINE_LISTING_H

#include <jansson.h>
#include <stdbool.h>

/* `entries` are the case's entries from each round of runs, and `old` is its listing so far, or
 * NULL. Returns NULL if the case needs none. */
json_t *listing_new(const json_t *entries, json_t *old);

/* Whether loopcheck wrote its reason, and nobody has replaced that. */
bool listing_is_unreviewed(const json_t *listing);

#endif
