/* Turns a history into a timeline, by running it once more on an engine that traces. */
#ifndef LOOPCHECK_EXPLAIN_TIMELINE_H
#define LOOPCHECK_EXPLAIN_TIMELINE_H

#include "../search/judge.h"

/* A history, and once it has been told, its timeline with all that this points to. */
typedef struct {
  lc_search *search; /* NULL if there is none */
  lc_witness witness;
  int calm_lag_ms;

  lc_timeline timeline;
  GArray *callbacks;
  GString *output;
} lc_story;

/* Needs a stack of LC_ENGINE_STACK_BYTES. */
void lc_story_tell(lc_story *story);

void lc_story_clear(lc_story *story);

#endif
