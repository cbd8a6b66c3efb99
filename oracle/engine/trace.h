/* What lib/explain/trace.js records of a run. */
#ifndef LOOPCHECK_ENGINE_TRACE_H
#define LOOPCHECK_ENGINE_TRACE_H

#include "engine.h"

typedef struct {
  size_t id;
  size_t offset; /* In the output of its step */
} lc_start;

struct lc_trace {
  GArray *callbacks; /* lc_callback, by id, without the members that speak of running */
  GArray *starts;    /* lc_start, for each callback that has begun, in order */
};

#endif
