/* How the phases hand states on. A function that is given a state owns it, and must pass it to one
 * of these or free it. All of them accept NULL, which stands for a branch that cannot happen. */
#ifndef LOOPCHECK_MODEL_FLOW_H
#define LOOPCHECK_MODEL_FLOW_H

#include "profile.h"
#include "states.h"

typedef struct {
  lc_profile *profile;
  double lag; /* The bound on it, or INFINITY */
  bool odd;   /* Stray V8 tasks and a slow kernel are allowed. */
  bool plain; /* No states merge, and no shortcut is taken. */
  lc_mistake mistake;
  bool may_start_woken; /* A V8 task from Node's start-up may be waiting for the first poll. */

  /* The search measures durations with lc_clock_elapsed(). `lag` is then LC_CLOCK_HORIZON. */
  bool timed;

  lc_merging merging;
  long memory_mib; /* --max-memory, or 0 for its default */
  int most_hot;    /* If not 0, the cold tier (cold.h) begins after so many timers. For tests. */

  /* If not NULL, may be asked about a step that can come next, to spare working out the states for
   * one that the search would not follow. */
  bool (*wants)(void *search, lc_step step);

  /* If not NULL, may be asked when a drain is certain to be the next step. A drain is *inert* if it
   * has no effect on the loop, and leaves nothing queued. */
  bool (*drain_is_inert)(void *search);
  void *search;

  GPtrArray *running;    /* States with more to do before their next step */
  GPtrArray *meeting;    /* States that wait for others to merge with */
  GPtrArray *gathering;  /* The same, but these also wait for all that are meeting. */
  GPtrArray *waiting;    /* States that have reached their next step */
  GPtrArray *seen;       /* See lc_go_once(). */
  const char *undecided; /* Set if a state reached something that is not modelled */
  bool hangs;            /* Set if a state waits for ever */
} lc_model;

/* Goes on at a point of the same phase. */
void lc_go(lc_model *model, lc_state *state, int point);

/* The same, after merging with the other states that are on their way there. */
void lc_meet(lc_model *model, lc_state *state, int point);

/* As lc_meet(), but it also waits for the states that have other meetings on their way. */
void lc_gather(lc_model *model, lc_state *state, int point);

/* As lc_meet(), for a search that keeps only the order of readings, in which the loop could go
 * round for ever without a step. Drops a state that one seen here since the last step includes. */
void lc_go_once(lc_model *model, lc_state *state, int point);

/* Runs a step, and then goes on at `point`. */
void lc_run(lc_model *model, lc_state *state, lc_step_kind kind, int32_t id, int point);

/* Runs a callback from outside JavaScript, which a drain follows unless it throws.
 * (drain-after-callback, drain-after-io) */
void lc_call(lc_model *model, lc_state *state, lc_step_kind kind, int32_t id, int point);

/* Drains, if anything waits for that, and then goes on at `point`. */
void lc_drain(lc_model *model, lc_state *state, int point);

/* Whether the memory limit allows so many copies of a state. If not, the model is undecided, and
 * counts as having lost runs. */
bool lc_has_room(lc_model *model, const lc_state *state, size_t copies);

void lc_give_up(lc_model *model, lc_state *state, const char *reason);

#endif
