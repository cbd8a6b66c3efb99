/* An observed output that guides a search. A run is dropped as soon as it prints something else,
 * and the target records the furthest line at which that happened, for the report. */
#ifndef LOOPCHECK_SEARCH_TARGET_H
#define LOOPCHECK_SEARCH_TARGET_H

#include "../engine/fingerprint.h"
#include "history.h"

enum { LC_MANY_PARTINGS = 32 };

typedef struct {
  const char *text;
  size_t length;
  int exit_code;
  int took_ms; /* The most that the run lasted; INT32_MAX if that is not known */

  size_t parted_at;    /* Where the last run to part from it did, back to the start of a word */
  size_t line_start;   /* Of the furthest line at which a legal run has parted from it */
  GPtrArray *lines;    /* What those runs print there */
  GArray *exits;       /* The codes, as int, of those that end there */
  lc_history furthest; /* One of those runs, as far as the step in which it parts */
  lc_history longest;  /* Of all the runs that have parted from it, on any line */
  long runs_parted;

  /* The different things that the steps which parted from it have printed, as far as they fit */
  int kinds_of_parting;
  lc_digest partings[LC_MANY_PARTINGS];
} lc_target;

/* What a run has printed. Two runs can merge only if they agree in this. */
typedef struct {
  size_t offset; /* How much of the target it has matched; without one, the length of its output */
  lc_digest digest; /* Without a target, of its output */
  bool reformatted;
  size_t lost; /* The bytes that it has printed beyond the target's end */
} lc_progress;

void lc_target_init(lc_target *target, const char *text, size_t length, int exit_code);
void lc_target_clear(lc_target *target);

/* A target for the same output, with nothing recorded. */
lc_target lc_target_like(const lc_target *target);

/* Whether the output of a step of the run comes next, and its exit if it has one. Moves
 * `progress` past it. If the target `may_be_cut`, a run may print on beyond its end, provided that
 * it then exits with all of that still waiting for a full pipe. */
bool lc_target_follow(lc_target *target, lc_history run, const lc_result *result,
                      lc_progress *progress, bool may_be_cut);

#endif
