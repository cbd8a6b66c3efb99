/* The gate: runs cases on a runtime and on the oracle, and gives the report from which every other
 * format is derived. docs/verdicts.md describes its members. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_GATE_H
#define LOOPCHECK_HARNESS_VERDICTS_GATE_H

#include "harness/cases/selection.h"
#include "harness/verdicts/profile.h"
#include "runner/process.h"

#define REPORT_FORMAT 1

/* Perturbs runs, to bring out rare orders. The runs of one case then follow each other, the case's
 * entry has every outcome as "allowed_any_lag", and lag is never held against the runtime. */
typedef struct {
  /* Returns "NAME=value" entries for the next run, for the gate to free; or NULL to end the case's
   * runs. It decides their number, in place of `repeat`. `run` counts from 0. */
  GStrv (*before_run)(json_t *entry, int run, void *data);
  void (*after_run)(json_t *entry, int run, const ProcessResult *result, void *data);
  void *data;
} Shaker;

/* Sees each case's finished entry, and may change its "gate", as a baseline does. */
typedef struct {
  void (*review)(json_t *entry, void *data);
  void *data;
} Reviewer;

/* Which violations are explained and put to other releases. That takes dozens of searches, so it is
 * left out where nobody would see it. */
typedef enum {
  EXPLAIN_ALL,
  EXPLAIN_UNEXCUSED, /* Not those that the reviewer lets pass */
  EXPLAIN_NONE
} Explained;

typedef struct {
  const char *runtime;
  ProfileChoice profile;
  lc_options oracle; /* The calm bound and the limits */
  int repeat;
  int jobs;
  bool one_at_a_time; /* Not even runs that only wait may overlap. */
  double timeout_seconds;
  int max_output_mib;
  bool fail_fast;
  bool quiet;                  /* No progress bar */
  const char *reproduce_words; /* Options for each failure's command, quoted for a shell; or NULL */
  Shaker shaker;               /* Optional */
  Reviewer reviewer;           /* Optional */
  Explained explained;

  /* Asks only whether each run is allowed: lists one outcome, and demands no calm run. */
  bool judges_only;
} GateSettings;

typedef struct Gate Gate;

/* Probes the runtime, for the APIs that `cases` need, and chooses the profile. `cases` may be NULL.
 * The settings are copied, but not what they point to. */
Gate *gate_new(const GateSettings *settings, const GPtrArray *cases, GError **error);
void gate_free(Gate *gate);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gate, gate_free)

const lc_release *gate_release(const Gate *gate);

/* The members of a report that say what was judged, and how. */
json_t *gate_describe(const Gate *gate, Shard shard);

/* The command line that runs one file as this gate would. */
char *gate_command(const Gate *gate, const char *path);

/* Returns an array with an entry for each of the Cases, in their order. It may be called again. */
json_t *gate_judge(Gate *gate, const GPtrArray *cases, GError **error);

/* All in one: selects cases, judges them, and returns the whole report. */
json_t *gate_run(const GateSettings *settings, Suite *suite, const Selector *selector,
                 GError **error);

#endif
