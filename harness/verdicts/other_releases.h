/* Finds the Node releases that would allow what a case's violations printed. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_OTHER_RELEASES_H
#define LOOPCHECK_HARNESS_VERDICTS_OTHER_RELEASES_H

#include "runner/oracle_child.h"

typedef struct {
  /* Given by the caller */
  OracleChild *oracle;
  json_t *observed;
  const lc_release *explained_on; /* If not NULL, each violation first gets an "explanation". */
  bool shaken;
  void (*done)(void *data); /* It may be called at once. */
  void *data;

  size_t observation;
  size_t release;
  int compared;
} Comparison;

/* Sets "allowed_on" in each violation that the oracle can put to every release in time. */
void comparison_start(Comparison *comparison);

#endif
