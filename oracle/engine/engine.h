/* Runs a program's JavaScript one step at a time, and says what each step did. */
#ifndef LOOPCHECK_ENGINE_ENGINE_H
#define LOOPCHECK_ENGINE_ENGINE_H

#include "../model/profile.h"
#include "../model/protocol.h"
#include "checkpoints.h"

#include <glib.h>

/* The stack that a thread needs in order to run an engine. */
#define LC_ENGINE_STACK_BYTES ((size_t)64 << 20)

#define LC_MOST_QUESTIONS 64

typedef struct lc_trace lc_trace;

/* What runs have found out that holds for more than the step in which they did. */
typedef struct {
  GHashTable *apis;      /* The set of those touched */
  const char *caveat;    /* If not NULL, why no listing is complete and no output forbidden */
  const char *deviation; /* Likewise, since the release differs from every pinned library */
  const char *leftover;  /* See search/leftovers.h. */
} lc_notes;

/* What the engines that run one program share. */
typedef struct {
  char *path;
  lc_limits limits;
  double deadline;        /* On the clock of lc_processor_seconds() */
  lc_notes *notes;        /* Those of the search that is running */
  GStringChunk *texts;    /* Holds every string that a result points to */
  GHashTable *remembered; /* Among those strings: from a key to what an earlier run computed */
  lc_mistake mistake;
  lc_trace *trace; /* If not NULL, the engine records each callback here. */
  lc_setup setup;
  bool has_own_libuv; /* Not the version that its Node release bundles */
  GStrv environment;  /* With the changes of `setup` */
  const char *target; /* See search/accumulators.h. */
} lc_program;

double lc_processor_seconds(void);

/* Formats a string that lasts as long as the program. */
const char *lc_program_text(lc_program *program, const char *format, ...) G_GNUC_PRINTF(2, 3);
const char *lc_program_out_of_time(lc_program *program);

typedef enum {
  LC_END_NONE,
  LC_END_EXIT,
  LC_END_UNDECIDED,
  LC_END_OUT_OF_TIME, /* Through no fault of this step, which may finish if it is tried again */
  LC_END_INVALID,     /* The program cannot be read or parsed. */
} lc_end;

/* A stretch of a step's output that is a printed object. */
typedef struct {
  uint32_t start;
  uint32_t end;
} lc_loose;

typedef struct {
  const lc_effect *effects;
  const char *output;
  const lc_loose *loose;
  uint32_t effect_count;
  uint32_t output_length;
  uint32_t loose_count;
  uint32_t may_lose; /* If it ends the run: how many of the last bytes printed may never arrive */
  uint8_t end;       /* An lc_end */
  uint8_t exit_code;
  uint8_t questions; /* How many it asked */
  bool queued;       /* It left something for a drain. */
  uint64_t odd;      /* Bit n: a yes to the n-th question is not calm. */
  const char *reason;

  /* These three speak of the whole run so far. */
  const char *varied; /* The last value it was given that differs between real runs */
  const char *doubt;  /* Why Node may do something else from here, though it can also do this */
  const char *guess;  /* Why Node may not be able to do this, unless a later step clears it */
} lc_result;

typedef struct lc_engine lc_engine;

/* Engines of variants 0 and 1 differ in every value that real runs differ in. Returns NULL if
 * there is no address space for one. */
lc_engine *lc_engine_new(lc_program *program, lc_profile *profile, int variant);
void lc_engine_free(lc_engine *engine);

/* LC_STEP_LOAD starts afresh. After a step that ends the run, only that or a restore may follow.
 * What the result points to, its strings aside, lasts until the next step. */
lc_result lc_engine_run(lc_engine *engine, lc_step step);

/* How many calls and jumps the last step made, as a measure of its cost on any machine. */
long lc_engine_jumps(const lc_engine *engine);

/* Begins checkpoints of the engine between two steps, or returns NULL. They must be freed before
 * the engine is, and before it starts afresh. */
lc_checkpoints *lc_engine_checkpoints(lc_engine *engine);

#endif
