/* How a program is started, as far as that bears on what Node does with it. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_SETUP_H
#define LOOPCHECK_HARNESS_VERDICTS_SETUP_H

#include "oracle/oracle.h"
#include "runner/runtime.h"

/* The variables of the environment that change Node's behaviour. It ends in NULL. */
extern const char *const SETUP_VARIABLES[];

/* What the probe found. It points into the runtime. */
lc_setup setup_of_runtime(const Runtime *runtime);

/* {flags?, arguments?, environment?, io_uring?}, or NULL if there is nothing to say. */
json_t *setup_to_json(const lc_setup *setup);

/* The reverse. The result points into the object, and into blocks that are added to `memory`. */
lc_setup setup_from_json(const json_t *object, GPtrArray *memory);

/* Appends, for a shell, an assignment of each of SETUP_VARIABLES that loopcheck has inherited. */
void setup_append_variables(GString *command);

#endif
