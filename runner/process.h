/* One run of a real program, with its output captured. The runner must be open. */
#ifndef LOOPCHECK_RUNNER_PROCESS_H
#define LOOPCHECK_RUNNER_PROCESS_H

#include <glib.h>
#include <stdbool.h>

/* How much of standard error is kept. The rest is read and dropped. */
#define PROCESS_MAX_STDERR 4096

/* A run does not inherit this, since the oracle prints no colours. */
#define PROCESS_UNSET_VARIABLE "FORCE_COLOR"

typedef struct {
  char **argv;
  char **environment; /* "NAME=value" entries on top of loopcheck's own, or NULL */
  bool in_scratch;    /* An empty directory is both its working directory and its TMPDIR. */
  double timeout_seconds;
  size_t max_output; /* Bytes */
  /* If not NULL, a program that will mostly sleep. See `start_ms` and process_has_settled(). */
  const char *sleeper;
} ProcessSpec;

typedef enum { PROCESS_EXITED, PROCESS_SIGNALLED, PROCESS_TIMED_OUT, PROCESS_FLOODED } Ending;

/* What the kernel's scheduler counted for the main thread. Both are 0 if that could not be read. */
typedef struct {
  double ran_ms;
  double waited_ms; /* Ready to run, with no processor free */
} Scheduling;

typedef struct {
  Ending ending;
  int signal;    /* The signal that ended it, or 0 */
  int exit_code; /* After a signal, 128 and its number, as a shell has it */
  GString *output;
  GString *errors;
  double wall_ms;  /* Never less than the time for which it really ran */
  double start_ms; /* For so much of that, at least, it had not yet opened its `sleeper`. */
  Scheduling scheduling;
  size_t pipe_bytes; /* The capacity of its standard output */
  guint64 pipe_inode;
} ProcessResult;

typedef struct Process Process;

/* The result and the process are gone when this returns, and so is all that the process started. */
typedef void (*ProcessDone)(const ProcessResult *result, void *data);

Process *process_start(const ProcessSpec *spec, ProcessDone done, void *data, GError **error);

/* Whether a process with a `sleeper` has got past its start, and has been found waiting. */
bool process_has_settled(const Process *process);

/* Kills the process. Its callback is not called. */
void process_cancel(Process *process);

/* Starts a process and waits for it. Release the result with process_result_clear(). */
bool process_run(const ProcessSpec *spec, ProcessResult *result, GError **error);
void process_result_clear(ProcessResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProcessResult, process_result_clear)

#endif
