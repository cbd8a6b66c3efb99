/* An exploration follows the runs that the model allows under some bounds, depth first. Every
 * question is answered by one or several; docs/search.md works through an example.
 *
 * Effort is measured in *work*: a count of steps and of moves of the model, each weighted by its
 * size, so that a unit takes very roughly a microsecond. Unlike time, it is the same on every
 * machine, and so is every answer that a budget of work decides. */
#ifndef LOOPCHECK_SEARCH_EXPLORATION_H
#define LOOPCHECK_SEARCH_EXPLORATION_H

#include "../model/flow.h"
#include "junctions.h"
#include "step_graph.h"

/* What the explorations of a program under one profile share. */
typedef struct lc_search {
  lc_program *program;
  lc_graph *graph;
  bool plain;
  struct lc_search *first; /* See lc_search_again(). */
  unsigned last_mark;
  long steps;                   /* Visited by all of them so far */
  long silent_choices;          /* Steps among those that had an alternative and printed nothing */
  size_t held_bytes;            /* By those that are paused */
  struct lc_waypoint *waypoint; /* Or NULL; see waypoint.h. */
  int library;
  lc_notes notes; /* Unless it has a `first`, whose notes it adds to */
} lc_search;

/* A search of a copy of the program, whose settings the caller may then change. */
lc_search *lc_search_again(lc_search *first);
void lc_search_free_again(lc_search *second);

typedef struct {
  double lag; /* Or INFINITY */
  bool odd;   /* Stray V8 tasks and a slow kernel are allowed. */
} lc_bound;

/* A model of the search's program within a bound. The caller must lc_loop_clear() it. */
lc_model lc_search_model(const lc_search *search, lc_bound bound);

/* The last two need a target; see beam_search.h and hill_climbing.h. */
typedef enum { LC_DEPTH_FIRST, LC_BEAM_SEARCH, LC_HILL_CLIMBING } lc_strategy;

typedef struct lc_exploration lc_exploration;

struct lc_exploration {
  lc_bound bound;
  lc_target *target;     /* If not NULL, only runs that print it are followed. */
  unsigned mark;         /* If not 0, only nodes with this mark are. */
  uint32_t marked_steps; /* If not 0, the mark applies only to so many, from the start of a run. */
  lc_strategy strategy;
  bool tries_jobs_first; /* For hill climbing. Most jobs end before all but the shortest timers. */
  bool expects_no_joins; /* It looks for cycles, but not for runs that rejoin their rivals. */
  lc_merging merging;
  bool omits_keep_alive; /* See keep_alive.h. It needs `odd`. */
  long patience;         /* If not 0, the most `postponements` that a branch may have */
  bool timed;            /* As in lc_model */
  double most_ms;        /* If it is timed, it follows no run for longer than this. */

  /* Is told of each run that exits, with its output unless there is a target. Returns whether to
   * go on. */
  bool (*found)(lc_exploration *self, lc_history run, const GString *output, lc_progress progress);
  void *data;
  GHashTable *junctions; /* If not NULL, it records them here. */

  /* How it went */
  bool stopped;  /* By `found` */
  bool left_out; /* It left out runs, for want of work, memory, patience or width. */
  bool lost_patience;
  const char *limit;     /* The limit that ended it */
  const char *undecided; /* Why a run that was being followed could not be, to its end */
  bool may_lose_output;  /* A run ends with output that a slow reader would never get. */
  bool hangs;            /* A run waits for ever. */
  bool spins;            /* Without a target: a run comes to a cycle with no way out. */
  bool forked;           /* Some run had a choice of steps. */
  bool merged;           /* Some run ended by joining another. */
  bool met_timer;        /* If not, the bound on lag has made no difference. */
  bool met_many_timers;  /* Enough for the cold tier of model/cold.h */
  bool needs_keep_alive; /* It omits that, and has ended since the program could tell. */
  double work;
  lc_junction *end;  /* If it records junctions, that at the end of the run given to `found` */
  double elapsed_ms; /* If it is timed, the least that the run given to `found` takes */
};

/* Explores until nothing is left, or until `budget` is spent. That may be INFINITY. */
void lc_explore(lc_search *search, lc_exploration *exploration, double budget);

/* The same in instalments. */
typedef struct lc_explorer lc_explorer;
lc_explorer *lc_explorer_new(lc_search *search, lc_exploration *exploration);
void lc_explorer_free(lc_explorer *self);

/* Returns false once there is nothing more that it can do. Two kinds of work are free, so that a
 * long run is not taken for a hard one: all before a run first has something to wait for, and a
 * little for each step that matches more of the target than any has before. */
bool lc_explorer_resume(lc_explorer *explorer, double budget);

/* A `found` that stops at the first run. */
bool lc_stop_at_first(lc_exploration *self, lc_history run, const GString *output,
                      lc_progress progress);

/* Whether it saw every run within its bound, if only as far as something undecided. */
static inline bool lc_is_exhausted(const lc_exploration *exploration) {
  return !exploration->stopped && !exploration->left_out && !exploration->limit &&
         !exploration->needs_keep_alive;
}

/* Whether it saw every such run to its end. */
static inline bool lc_is_complete(const lc_exploration *exploration) {
  return lc_is_exhausted(exploration) && !exploration->undecided;
}

#endif
