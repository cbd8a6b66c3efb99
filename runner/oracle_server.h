/* The inside of the oracle's process. Only oracle_child.c uses this. */
#ifndef LOOPCHECK_RUNNER_ORACLE_SERVER_H
#define LOOPCHECK_RUNNER_ORACLE_SERVER_H

#include <glib.h>

#include "runner/questions.h"

/* A request is this, then the parameters as one line of JSON. A reply is one line of JSON, either
 * {"answer": ...} or, for a program that cannot be read or parsed, {"error": "FILE:LINE: cause"}.
 */
typedef struct {
  const Question *question; /* The child is a copy of its parent, so this is good in both. */
  lc_release release;
} RequestHead;

/* The exit status of the process if an allocation fails. */
#define ORACLE_OUT_OF_MEMORY 3

/* Answers requests until the socket closes. A question that runs well past its processor time
 * ends the process with SIGPROF. `scratch` is the directory to work in, or NULL. */
G_NORETURN void oracle_serve(int socket, lc_options options, const char *scratch);

#endif
