/* The oracle for one program, in a process of its own. If that process crashes or overruns, the
 * question in hand gets an undecided answer with the cause, and the next starts a new process. */
#ifndef LOOPCHECK_RUNNER_ORACLE_CHILD_H
#define LOOPCHECK_RUNNER_ORACLE_CHILD_H

#include <glib.h>

#include "runner/questions.h"

typedef struct OracleChild OracleChild;

/* `options` must give the limits on seconds and memory; its release is not read. With
 * `in_scratch`, the program sees an empty directory, as it does on a runtime. Keeps the runner
 * open until it is freed. */
OracleChild *oracle_child_new(const lc_options *options, bool in_scratch, GError **error);

/* Kills the process. A question in hand is dropped. */
void oracle_child_free(OracleChild *child);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(OracleChild, oracle_child_free)

/* Gets either an answer or an error, and owns neither. The error says why the program cannot be
 * read or parsed, or why no process could start. It may ask again, or free the child. */
typedef void (*Answered)(json_t *answer, const GError *error, void *data);

/* Asks one question at a time. The callback comes from a later runner_step(). */
void oracle_child_ask(OracleChild *child, const Question *question, const lc_release *release,
                      const json_t *parameters, Answered answered, void *data);

/* Ends the process between questions, so that the next answer comes from the files as they are. */
void oracle_child_forget(OracleChild *child);

/* The same without a callback: the first asks, and the second waits for the answer. */
void oracle_child_send(OracleChild *child, const Question *question, const lc_release *release,
                       const json_t *parameters);
json_t *oracle_child_receive(OracleChild *child, GError **error);

/* Says that the question in hand is the last. The process then exits as soon as it has answered,
 * and the kernel frees its memory while this one reads the answer. Receiving waits for that. */
void oracle_child_ask_no_more(OracleChild *child);

#endif
