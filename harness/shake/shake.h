/* Runs programs under the preloaded library, until each has shown all its allowed outcomes. Each
 * entry gains "shake": {loaded, runs}, and "seen" in each outcome of "allowed_any_lag". */
#ifndef LOOPCHECK_HARNESS_SHAKE_SHAKE_H
#define LOOPCHECK_HARNESS_SHAKE_SHAKE_H

#include "harness/verdicts/gate.h"

typedef struct {
  guint32 seed;
  int least_runs;       /* Of each program. The first is always on the ideal machine. */
  int runs_per_outcome; /* A program is given up after so many further runs with nothing new. */
} ShakeSettings;

typedef struct Shake Shake;

Shake *shake_new(const ShakeSettings *settings, GError **error);
void shake_free(Shake *shake);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Shake, shake_free)

/* For GateSettings. */
Shaker shake_hooks(Shake *shake);

#endif
