/* Chooses the release that a program is judged against. */
#ifndef LOOPCHECK_HARNESS_VERDICTS_PROFILE_H
#define LOOPCHECK_HARNESS_VERDICTS_PROFILE_H

#include "oracle/oracle.h"
#include "runner/runtime.h"

/* What the user asked for with --node and --libuv. Either may be NULL; neither is overruled. */
typedef struct {
  const char *node;
  const char *libuv;
} ProfileChoice;

/* For a runtime that has been probed. */
bool profile_for_runtime(ProfileChoice choice, const Runtime *runtime, lc_release *release,
                         GError **error);

/* For an output that the `node` on PATH probably made. This asks it for both of its versions. */
bool profile_for_output(ProfileChoice choice, lc_release *release, GError **error);

/* For a command that runs nothing. This asks the `node` on PATH only for `--version`. */
bool profile_for_listing(ProfileChoice choice, lc_release *release, GError **error);

/* {node, libuv, newer_than_known?} */
json_t *profile_to_json(const lc_release *release);

/* Adds Node versions to an array of {from, before?}, as part of the last span if they follow it.
 * `before` is the first version after them, or NULL if there is none. */
void spans_add(json_t *spans, const char *from, const char *before);

#endif
