/* One legal run, and what can be read from it: names, queues, and who led to whom. */
#ifndef LOOPCHECK_HARNESS_EXPLAIN_RUN_H
#define LOOPCHECK_HARNESS_EXPLAIN_RUN_H

#include <glib.h>
#include <jansson.h>

#include "oracle/oracle.h"

/* Sets of kinds of callback. */
#define KIND(name) (1U << LC_CALLBACK_##name)
#define PROMISE_JOBS (KIND(REACTION) | KIND(AWAIT) | KIND(ADOPTION) | KIND(PROMISE_JOB))
#define MICROTASKS (KIND(MICROTASK) | PROMISE_JOBS)
#define DRAINED (KIND(TICK) | MICROTASKS | KIND(REJECTIONS))
#define TIMERS (KIND(TIMEOUT) | KIND(INTERVAL))
#define POLLED (KIND(JOB) | KIND(PORT) | KIND(SOCKET) | KIND(SIGNAL))
#define INPUT_OUTPUT (POLLED | KIND(PENDING) | KIND(CLOSE))
#define OF_LOOP (TIMERS | KIND(IMMEDIATE) | INPUT_OUTPUT)
#define OF_EXIT (KIND(BEFORE_EXIT) | KIND(EXIT))

static inline bool is_of(const lc_callback *callback, unsigned kinds) {
  return callback && (1U << callback->kind & kinds);
}

/* A copy that outlasts the oracle's next question. */
lc_timeline *run_copy(const lc_timeline *run);
void run_free(lc_timeline *run);

static inline size_t run_index(const lc_timeline *run, const lc_callback *callback) {
  return (size_t)(callback - run->callbacks);
}

/* The callback that queued this one. The script is its own. */
static inline const lc_callback *run_parent(const lc_timeline *run, const lc_callback *callback) {
  return &run->callbacks[callback->parent];
}

/* The callback itself if the loop ran it, and otherwise the last one before it that the loop did.
 */
const lc_callback *run_host(const lc_timeline *run, const lc_callback *callback);

/* Of the callback and those that led to it, the one that waited once `index` had run. */
const lc_callback *run_forerunner(const lc_timeline *run, const lc_callback *callback,
                                  size_t index);

/* Whether it is worth a row. Node's own ticks and jobs are not, unless they print. */
bool callback_is_shown(const lc_callback *callback);

/* Whether the run has a tick or a promise job that is not. */
bool run_hides_jobs(const lc_timeline *run);

/* line 3 of lib.js */
void append_place(GString *out, const lc_callback *callback);

/* the timeout (5 ms) from line 3 */
void append_callback(GString *out, const lc_callback *callback);

/* {kind, name, queue?, line?, file?} */
json_t *callback_to_json(const lc_callback *callback);

/* What waits once `index` has run: [{queue, callbacks, more}] for each queue that is not empty,
 * in the order in which this run takes them. */
json_t *run_waiting(const lc_timeline *run, size_t index);

/* Appends a row for each shown callback from `from` up to `to`. Of more than `limit`, those in the
 * middle give way to {left_out, lines}. */
void run_add_rows(json_t *rows, const lc_timeline *run, size_t from, size_t to, size_t limit);

#endif
