/* The oracle: every output that Node.js may give for a program.
 *
 * It runs the program on a model of the event loop. It opens no socket, starts no process and
 * writes no file. A program can keep one call busy inside a JavaScript built-in past every limit,
 * so a caller that needs a hard deadline asks from a process that it can kill.
 *
 * To learn what a callback changed, it write-protects the program's heap and handles SIGSEGV. Other
 * faults go on to the handler that the process had. Set no new one while a question is being asked.
 *
 * Pointers in a result belong to the oracle, and last until its next question or lc_oracle_free().
 */
#ifndef LOOPCHECK_ORACLE_H
#define LOOPCHECK_ORACLE_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Releases */

#define LC_VERSION_SIZE 24

/* What a program is judged against. Both members are "any" for every release from 18 on. */
typedef struct {
  char node[LC_VERSION_SIZE];
  char libuv[LC_VERSION_SIZE];
  bool newer_than_known; /* The newest known behaviour stands in for it. */
} lc_release;

/* `node` is "22", "20.2", "v20.2.0", "any", or NULL for the newest long-term release. A bare major
 * is the newest of its releases whose library the oracle has. `libuv` is a version, or NULL for the
 * one that this release bundles. Returns NULL, or what is wrong. */
const char *lc_release_parse(const char *node, const char *libuv, lc_release *release);

/* One release for each distinct profile, oldest first, each with its bundled libuv. */
const lc_release *lc_releases(size_t *count);

/* Whether its official build sends file calls to io_uring by default, where the kernel permits. */
bool lc_release_may_use_io_uring(const lc_release *release);

/* Whether a version lies in a range such as "18-", "-22.17", "20.3.0-24", "22" or "18,22.9-".
 * Both ends are included. Returns 1 or 0, or -1 if either is malformed. */
int lc_version_within(const char *version, const char *range);

/* Oracles */

#define LC_CALM_LAG_MS 20
#define LC_ANY_LAG (-1)

/* Each limit applies to one question. Zero selects the default. */
typedef struct {
  long steps;      /* --max-steps: callbacks and drains in one run */
  long outcomes;   /* --max-outcomes */
  long memory_mib; /* --max-memory: the program's heap, and again the search's own data */
  double seconds;  /* --max-seconds: processor time */
} lc_limits;

/* Ways in which other runtimes often differ from Node. An oracle that is made with one models such
 * a runtime, and so tells whether the mistake accounts for an output. */
typedef enum {
  LC_MISTAKE_NONE,
  LC_MISTAKE_TICKS_AS_MICROTASKS,
  LC_MISTAKE_MICROTASKS_BEFORE_TICKS,
  LC_MISTAKE_NO_DRAIN_BETWEEN_TIMERS,
  LC_MISTAKE_NO_DRAIN_BETWEEN_IMMEDIATES,
  LC_MISTAKE_IMMEDIATES_AS_TIMEOUTS,
  LC_MISTAKE_CLOSE_AS_TICK,
  LC_MISTAKE_COUNT,
} lc_mistake;

typedef enum { LC_IO_URING_UNKNOWN, LC_IO_URING_OFF, LC_IO_URING_ON } lc_io_uring;

/* How the program is started. With every member zero, it is as by `node FILE | reader`. Lists end
 * in NULL, and must last as long as the oracle. */
typedef struct {
  const char *const *flags;       /* Node's, beside those of NODE_OPTIONS */
  const char *const *arguments;   /* The program's */
  const char *const *environment; /* Changes to the caller's: "NAME=value", or "NAME" to unset it */
  lc_io_uring io_uring;           /* Whether file calls use it; by default, as the release may */
  size_t pipe_bytes;              /* The capacity of standard output; by default 64 KiB */

  /* The run that is judged has already been made in this directory. If it may have changed files
   * that it depended on, no output is forbidden. */
  bool after_run;

  /* Node is a build without a start-up snapshot. Booting it makes V8 post a garbage collection, so
   * a run is calm even if that task wakes its first poll. */
  bool lacks_snapshot;
} lc_setup;

typedef struct {
  const char *path; /* The program. It sees the caller's directory and environment. */
  lc_release release;
  int calm_lag_ms; /* Usually LC_CALM_LAG_MS */
  lc_limits limits;
  bool plain_search; /* No merging, caching or checkpoints: slow, to check the real search. */
  lc_mistake mistake;
  lc_setup setup;
} lc_options;

typedef struct lc_oracle lc_oracle;

/* Returns NULL if the program cannot be read or parsed. `*error` then holds "FILE:LINE: cause",
 * for the caller to free(). */
lc_oracle *lc_oracle_new(const lc_options *options, char **error);
void lc_oracle_free(lc_oracle *oracle);

/* Makes it the oracle of another release. That is quicker than making a new one, since it keeps the
 * runs that hold for both. Fails like lc_oracle_new(), and must then be set again or freed. */
bool lc_oracle_set_release(lc_oracle *oracle, const lc_release *release, char **error);

/* What it was made with, and the defaults that it took. */
lc_options lc_oracle_options(const lc_oracle *oracle);

/* The modules ("fs"), globals ("setImmediate") and members of process ("process.nextTick") that
 * the program has been seen to use so far, sorted and ending in NULL. */
const char *const *lc_oracle_apis(lc_oracle *oracle);

/* Whether every answer so far holds for another release too, since the program has reached nothing
 * in which the two differ. Neither may be "any". */
bool lc_oracle_speaks_for(const lc_oracle *oracle, const lc_release *other);

/* Listing outcomes */

typedef struct {
  const char *output; /* Standard output; it may hold NUL bytes. */
  size_t length;
  int exit_code;
  int lag_ms; /* The least lag that gives it */
  bool calm;
  bool uncertain;  /* The release may lack it; see `inexact` below. */
  int duration_ms; /* The least time that its timers and waits take, in the runs that were listed */
} lc_outcome;

typedef struct {
  bool calm_only;    /* Only calm outcomes; `max_lag_ms` is then not read. */
  int max_lag_ms;    /* Or LC_ANY_LAG */
  size_t stop_after; /* If not zero, this many outcomes are enough, and lags may be bounds. */
} lc_scope;

typedef struct {
  bool complete;
  const char *reason;         /* Why not, naming the API, or the limit and its option */
  const lc_outcome *outcomes; /* By lag, then by output and exit code */
  size_t count;
  bool can_end; /* Some run is known to end, within the scope or not. */

  /* It is incomplete only because the oracle does not have the release's own library, and those
   * that it has differ on this program, or are known to differ from the release's. */
  bool inexact;

  long steps; /* Callbacks and drains that the search visited */
} lc_listing;

lc_listing lc_oracle_list(lc_oracle *oracle, lc_scope scope);

/* Judging an output */

typedef enum { LC_ALLOWED, LC_FORBIDDEN, LC_UNDECIDED } lc_answer;

/* What a legal run can do after the lines on which it agrees with an output. */
typedef struct {
  const char *line; /* Without its newline; NULL if the run ends here */
  int exit_code;    /* If it ends here */
} lc_next;

typedef struct {
  lc_answer answer;

  /* LC_ALLOWED */
  int lag_ms;       /* The least that gives it; for a large program, perhaps more */
  int lag_floor_ms; /* No run gives the output with less, so none shorter than this gives it. */
  bool calm;
  bool reformatted; /* A printed object differs from Node's in quotes or spacing. */

  /* LC_FORBIDDEN */
  size_t line;       /* The first line, counted from 1, that no legal run reaches */
  const char *found; /* That line; NULL if the output ends there, early or with a wrong code */
  const lc_next *allowed_next;
  size_t allowed_next_count;

  /* LC_UNDECIDED */
  const char *reason;

  /* LC_ALLOWED */
  bool cut_short;  /* The program ended with the rest of its output waiting for a full pipe. */
  int duration_ms; /* See lc_oracle_judge_timed(). */
} lc_judgement;

lc_judgement lc_oracle_judge(lc_oracle *oracle, const char *output, size_t length, int exit_code);

/* The same for a run that lasted at most `took_ms`. If only longer runs give an allowed output, a
 * timer has fired early, and `duration_ms` is more than `took_ms`: no shorter run gives it. */
lc_judgement lc_oracle_judge_timed(lc_oracle *oracle, const char *output, size_t length,
                                   int exit_code, int took_ms);

/* Timelines */

/* explain/trace/tickets.js has the same numbers. */
typedef enum {
  LC_CALLBACK_SCRIPT,
  LC_CALLBACK_TICK,
  LC_CALLBACK_MICROTASK,   /* Of queueMicrotask() */
  LC_CALLBACK_REACTION,    /* Of then(), or of a method of Promise that calls it */
  LC_CALLBACK_AWAIT,       /* The rest of an async function */
  LC_CALLBACK_ADOPTION,    /* Either job by which one promise takes on the state of another */
  LC_CALLBACK_PROMISE_JOB, /* Any other */
  LC_CALLBACK_REJECTIONS,  /* The report of unhandled ones */
  LC_CALLBACK_UNCAUGHT,    /* What Node does about an exception from the callback before */
  LC_CALLBACK_TIMEOUT,
  LC_CALLBACK_INTERVAL,
  LC_CALLBACK_IMMEDIATE,
  LC_CALLBACK_JOB, /* Of the thread pool */
  LC_CALLBACK_PORT,
  LC_CALLBACK_SOCKET,
  LC_CALLBACK_SIGNAL,
  LC_CALLBACK_PENDING,
  LC_CALLBACK_CLOSE,
  LC_CALLBACK_BEFORE_EXIT,
  LC_CALLBACK_EXIT,
  LC_CALLBACK_KINDS,
} lc_callback_kind;

typedef enum {
  LC_IN_SCRIPT,
  LC_IN_TIMERS,
  LC_IN_PENDING,
  LC_IN_POLL,
  LC_IN_PENDING_AGAIN, /* After poll */
  LC_IN_CHECK,
  LC_IN_CLOSE,
  LC_IN_EXIT, /* The loop has stopped. */
} lc_stage;

typedef struct {
  lc_callback_kind kind;
  size_t id;          /* Counts callbacks as they become known, so runs that begin alike agree. */
  const char *file;   /* NULL for the program's own */
  int line;           /* That scheduled it, or that led Node to; 0 if there is none */
  const char *method; /* Of a reaction: "then", "finally", "all"... */
  int amount;         /* A timer's delay, or a job's trips through the pool */
  bool direct; /* The program scheduled it itself; of a handle, it is more than a turn's end. */
  bool unrefed;
  size_t parent;     /* The index of the callback that queued it */
  size_t cleared_by; /* One more than the index of the callback that took it back, or 0 */

  /* If it ran */
  long iteration; /* Each begins with its timers. It is 0 before the first. */
  lc_stage stage;
  size_t offset; /* What it printed, in the timeline's output */
  size_t length;
  unsigned long long races; /* How the races within it went; only for comparing */
  bool alarm_too_soon;      /* Before it, the timers' alarm had to sit out its 1 ms minimum. */
} lc_callback;

typedef struct {
  const char *reason;           /* If not NULL, why there is no timeline */
  const lc_callback *callbacks; /* Those that ran, in order, and then those that never did */
  size_t count;
  size_t ran;
  const char *output;
  size_t length;
  bool ends; /* It was followed as far as its exit. */
  int exit_code;
  const char *like; /* Only for "any" release: the newest of lc_releases() that behaves so */
} lc_timeline;

/* The run behind the judgement that was given last: one with the least lag that gives an allowed
 * output, or one of those that agree longest with a forbidden one. The judgement stays valid. */
lc_timeline lc_oracle_timeline(lc_oracle *oracle);

#ifdef __cplusplus
}
#endif

#endif
