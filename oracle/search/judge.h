/* Judges an observed output under one profile: whether a run prints it, and with how little lag. */
#ifndef LOOPCHECK_SEARCH_JUDGE_H
#define LOOPCHECK_SEARCH_JUDGE_H

#include "find_run.h"

/* Sets the answer, and what goes with an allowed or undecided one. Where legal runs part from a
 * forbidden output is left in the target. */
lc_judgement lc_judge(lc_search *search, lc_target *target, int calm_lag_ms, lc_witness *witness);

#endif
