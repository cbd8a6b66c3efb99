/* Which cases a command works on. */
#ifndef LOOPCHECK_HARNESS_CASES_SELECTION_H
#define LOOPCHECK_HARNESS_CASES_SELECTION_H

#include "harness/cases/case.h"

#define SELECTION_MAX_CASES 100000

typedef struct {
  int index; /* From 1 */
  int count; /* Zero if the run is not split */
} Shard;

typedef struct {
  GStrv paths;   /* Files, directories, or names in the suite. None means the whole suite. */
  GStrv filters; /* A case must match one of these globs, if there are any. */
  GStrv levels;  /* And be at one of these levels. */
  Shard shard;
} Selector;

typedef struct {
  GPtrArray *cases; /* The Cases of this shard, by name */
  size_t total;     /* The number in all shards together */
  char *digest;     /* Of the names and sources in all shards together */
} Selection;

/* Fails if a path is bad, or if nothing matches. A shard of what matches may be empty. */
Selection *selection_new(Suite *suite, const Selector *selector, GError **error);
void selection_free(Selection *selection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

#endif
