/* The guided search: whether a run gives an observed output, and with how little lag. */
#ifndef LOOPCHECK_SEARCH_VERDICT_H
#define LOOPCHECK_SEARCH_VERDICT_H

#include "pass.h"

/* A run that gives the output. */
typedef struct {
  lc_node *last;
  lc_bound bound;
} lc_witness;

/* Sets the answer, and what goes with an allowed or undecided one. Where legal runs part from a
 * forbidden output is left in the target. */
lc_judgement lc_verdict(lc_search *search, lc_target *target, int calm_lag_ms, lc_witness *witness);

#endif
