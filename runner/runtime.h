/* A runtime under test: its command, what it says it is, and which APIs it lacks. */
#ifndef LOOPCHECK_RUNNER_RUNTIME_H
#define LOOPCHECK_RUNNER_RUNTIME_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

#include "oracle/oracle.h"

typedef struct {
  char *command; /* As the user gave it */
  GStrv words;   /* With paths made absolute, since cases run in other directories */

  /* From runtime_probe(). A runtime that is not recognised keeps the name of its program. */
  char *name;         /* "node", "bun", "deno"... */
  char *version;      /* Or "unknown" */
  char *node_version; /* The Node version that it is or claims to be, or NULL */
  char *libuv_version;
  bool is_node;
  GHashTable *missing; /* The set of APIs that it was asked for and lacks */

  /* As in lc_setup. They are what the probe saw, so a wrapper script hides nothing. */
  GStrv flags;
  GStrv arguments;
  GStrv environment;
  lc_io_uring io_uring;
  size_t pipe_bytes; /* 0 unless it writes straight to the runner's pipe */
  bool lacks_snapshot;
} Runtime;

Runtime *runtime_new(const char *command, GError **error);
void runtime_free(Runtime *runtime);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Runtime, runtime_free)

/* The arguments that run a file. */
GStrv runtime_argv(const Runtime *runtime, const char *path);

/* Runs the runtime once, to identify it and to look for `apis`, a JSON array of names as a case's
 * `needs` has them. It fails if the runtime gives no answer. */
bool runtime_probe(Runtime *runtime, const json_t *apis, bool in_scratch, double timeout_seconds,
                   GError **error);

/* What `node --version` prints, which is much quicker than a probe; or NULL. */
char *node_version_on_path(void);

#endif
