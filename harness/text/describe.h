/* Words for the parts of a report or an answer. Each appends plain text, without colour. */
#ifndef LOOPCHECK_HARNESS_TEXT_DESCRIBE_H
#define LOOPCHECK_HARNESS_TEXT_DESCRIBE_H

#include <glib.h>
#include <jansson.h>

/* Node 22.17.1 with libuv 1.51.0 */
void describe_profile(GString *out, const json_t *profile);

/* A remark in brackets, after a space, for each thing that counted as calm in this case alone. */
void describe_wider_calm(GString *out, const json_t *entry);

/* A clause for each part of a "setup", which may be NULL; each begins with a comma. */
void describe_setup(GString *out, const json_t *setup);

/* bun 1.5.0 */
void describe_runtime(GString *out, const json_t *runtime);

/* bun 1.5.0, judged as Node 26.10.0 with libuv 1.52.1, shard 1/4 */
void describe_run(GString *out, const json_t *report);

/* calm outcomes (lag up to 20 ms) */
void describe_scope(GString *out, const json_t *result, size_t count);

/* "a", "b" (exit 1). Of a long output, the lines around `focus`, which counts from 0. */
void describe_outcome(GString *out, const json_t *outcome, size_t focus);

/* The whole output, a line each, after `indent`. */
void describe_output(GString *out, const json_t *outcome, const char *indent);

/* For a forbidden judgement or observation, which must have "exit":
 * line 2 is "timeout", where Node has "immediate" */
void describe_divergence(GString *out, const json_t *judgement);

/* A judgement with its "profile", as one whole line. */
void describe_judgement(GString *out, const json_t *judgement);

/* The short form of an observation's "explanation", on up to three lines. */
void describe_explanation(GString *out, const json_t *explanation);

/* For its "mistakes", if there are any. */
void describe_mistakes(GString *out, const json_t *mistakes);

/* For the "allowed_on" of a forbidden observation. */
void describe_other_releases(GString *out, const json_t *releases);

/* On one line, why an entry did not plainly pass. */
void describe_cause(GString *out, const json_t *entry);

/* All that there is to say about an entry that did not pass, a line each, after `indent`. */
void describe_failure(GString *out, const json_t *entry, const char *indent);

/* Each order with the number of runs that gave it, a line each, after `indent`. */
void describe_orders(GString *out, const json_t *entry, const char *indent);

#endif
