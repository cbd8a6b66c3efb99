/* Looks for a run that prints a target, at any lag, or shows that there is none. */
#ifndef LOOPCHECK_SEARCH_FIND_RUN_H
#define LOOPCHECK_SEARCH_FIND_RUN_H

#include "exploration.h"

/* A run that prints the target, and a bound under which the model allows it. */
typedef struct {
  lc_history run;
  lc_bound bound;
  lc_progress progress;
} lc_witness;

/* What is known so far about one target. */
typedef struct {
  lc_search *search;
  lc_target *target;
  lc_witness witness;    /* Its run has no steps until one is found. */
  double refuted[2];     /* By `odd`: the greatest lag that is known to be too little, or -1 */
  const char *undecided; /* Why some run that began like the target could not be followed */
  lc_exploration last;   /* If there is no witness, this says whether that is proven, or why not. */
} lc_inquiry;

lc_inquiry lc_inquiry_new(lc_search *search, lc_target *target);

/* Whether it has a witness or a proof that there is none, or has reached a limit. */
bool lc_inquiry_is_settled(const lc_inquiry *self);

/* The explorations that take turns at an inquiry. */
typedef struct lc_portfolio lc_portfolio;
lc_portfolio *lc_portfolio_new(lc_inquiry *inquiry, int calm_lag_ms);
void lc_portfolio_free(lc_portfolio *self);

/* Gives each a turn, longer than its last. Returns false once the inquiry is settled, or none
 * can go on. */
bool lc_portfolio_play(lc_portfolio *portfolio);

/* Makes one exploration, whose target and `found` are filled in. Returns whether it found a new
 * witness. */
bool lc_try_bound(lc_inquiry *inquiry, lc_exploration *exploration, double budget);

#endif
