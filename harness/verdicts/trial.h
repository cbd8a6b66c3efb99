/* One case on its way to a verdict. Only gate.c uses this.
 *
 * The oracle lists the calm outcomes; the runtime runs; the oracle judges each distinct output.
 * More runs follow if none was calm, and a violation is explained and put to other releases. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_TRIAL_H
#define LOOPCHECK_HARNESS_VERDICTS_TRIAL_H

#include "harness/verdicts/gate.h"

/* What the trials of one gate share. */
typedef struct {
  const GateSettings *settings;
  Runtime *runtime;
  lc_release release;
  int sharing_runs; /* Of programs that could disturb each other, only one runs at a time. */
  GError *error;    /* The first that any trial met. It ends them all. */
} Bench;

typedef struct {
  int running;
  int asleep; /* Of those */
  int waits;  /* 1 if all that it does now is wait for them */
  int to_start;
  int questions;
} TrialLoad;

typedef struct Trial Trial;

Trial *trial_new(Bench *bench, const Case *program);

/* Kills whatever it still has running. */
void trial_free(Trial *trial);

/* The trial is finished once this has a "verdict". */
json_t *trial_entry(const Trial *trial);

TrialLoad trial_load(const Trial *trial);

/* Returns false if no run is wanted now. */
bool trial_start_run(Trial *trial);

#endif
