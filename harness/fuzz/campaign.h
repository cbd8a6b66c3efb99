/* A fuzzing campaign: generates programs, judges a runtime on them, and keeps what fails. */
#ifndef LOOPCHECK_HARNESS_FUZZ_CAMPAIGN_H
#define LOOPCHECK_HARNESS_FUZZ_CAMPAIGN_H

#include "harness/fuzz/generate.h"
#include "harness/verdicts/gate.h"

typedef struct {
  Recipe recipe;
  int count; /* In all shards together */
  Shard shard;
  bool shaken;
  double seconds;       /* After this, nothing more is started. Zero sets no limit. */
  const char *findings; /* A directory */
} Campaign;

/* Returns {format, loopcheck, runtime, profile, settings, seed, size, shard?, programs, seconds,
 *          verdicts: {NAME: count}, shaken_programs?, undecided: [{reason, count, index}],
 * findings: [...], exit} Agreement and variance are counted together, as "allowed". */
json_t *campaign_run(const Campaign *campaign, const GateSettings *settings, Suite *suite,
                     GError **error);

/* Only writes the programs into a directory. */
bool campaign_write(const Campaign *campaign, const char *directory, GError **error);

#endif
