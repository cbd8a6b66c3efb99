#include "runner/process.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/activity.h"
#include "runner/error.h"
#include "runner/opens.h"
#include "runner/runner.h"
#include "runner/scratch.h"

/* Node drops what does not fit in the pipe when a program calls process.exit(). */
#define PIPE_CAPACITY (1 << 20)

/* A runtime that is starting may be caught with every thread asleep, but hardly twice in a row. */
#define SLEEP_WATCH_MS 10
#define LOOKS_TO_BE_ASLEEP 2

typedef struct {
  uv_poll_t poll;
  int reader;
  int writer; /* Open only until the child has its copy */
  GString *text;
  size_t limit;
  bool overflowed;
} Capture;

struct Process {
  uv_process_t handle;
  uv_timer_t deadline;
  uv_timer_t sleep_watch;
  int looks_asleep;
  int file_watch; /* -1 once the program's file has been opened, or if that cannot be told */
  size_t opens_before;
  uint64_t unopened_ns; /* The last time at which it certainly had not been */
  double start_ms;
  Capture output;
  Capture errors;
  int open_handles;
  char *scratch;
  uint64_t started_ns;
  Scheduling scheduling;
  bool timed_out;
  ProcessDone done;
  void *data;
};

/* Releasing */

static void close_descriptor(int *descriptor) {
  if (*descriptor >= 0)
    close(*descriptor);
  *descriptor = -1;
}

static void on_closed(uv_handle_t *handle) {
  Process *process = handle->data;
  if (--process->open_handles == 0)
    g_free(process);
}

/* A handle's data is set when it is initialised. */
static void close_handle(Process *process, void *handle) {
  if (!((uv_handle_t *)handle)->data)
    return;
  process->open_handles++;
  uv_close(handle, on_closed);
}

static void close_capture(Process *process, Capture *capture) {
  close_handle(process, &capture->poll);
  close_descriptor(&capture->reader);
  close_descriptor(&capture->writer);
  g_string_free(capture->text, TRUE);
}

static void release(Process *process) {
  close_handle(process, &process->handle);
  close_handle(process, &process->deadline);
  close_handle(process, &process->sleep_watch);
  close_capture(process, &process->output);
  close_capture(process, &process->errors);
  scratch_free(process->scratch);
}

/* Watching */

static void kill_group(const Process *process) {
  kill(-process->handle.pid, SIGKILL);
}

/* Reads at most one full pipe, so that a writer that never pauses cannot hold the loop. */
static void read_available(Capture *capture) {
  char chunk[1 << 16];
  for (size_t total = 0; total < PIPE_CAPACITY;) {
    ssize_t length = read(capture->reader, chunk, sizeof chunk);
    if (length == 0)
      uv_poll_stop(&capture->poll);
    if (length <= 0)
      return;
    size_t room = capture->limit - capture->text->len;
    g_string_append_len(capture->text, chunk, MIN((size_t)length, room));
    capture->overflowed |= (size_t)length > room;
    total += length;
  }
}

static Scheduling scheduling_of(int pid) {
  g_autofree char *path = g_strdup_printf("/proc/%d/schedstat", pid);
  g_autofree char *nanoseconds = NULL;
  if (!g_file_get_contents(path, &nanoseconds, NULL, NULL))
    return (Scheduling){0};
  char *rest;
  double ran = g_ascii_strtod(nanoseconds, &rest);
  return (Scheduling){.ran_ms = ran / 1e6, .waited_ms = g_ascii_strtod(rest, NULL) / 1e6};
}

static void on_readable(uv_poll_t *poll, G_GNUC_UNUSED int status, G_GNUC_UNUSED int events) {
  Process *process = poll->data;
  Capture *capture = poll == &process->output.poll ? &process->output : &process->errors;
  read_available(capture);
  /* The end of the output is the last that is heard of a process before libuv reaps it. */
  if (capture == &process->output && !uv_is_active((uv_handle_t *)poll))
    process->scheduling = scheduling_of(process->handle.pid);
  if (process->output.overflowed)
    kill_group(process);
}

static void on_deadline(uv_timer_t *timer) {
  Process *process = timer->data;
  process->timed_out = true;
  kill_group(process);
}

/* Nothing counts until an open is seen, since a runtime on another machine causes none. Another
 * process that opens the file can only make the start seem shorter. */
static void look_for_open(Process *process) {
  uint64_t now = uv_hrtime();
  if (process->file_watch < 0)
    return;
  if (opens_count(process->file_watch) == process->opens_before) {
    process->unopened_ns = now;
    return;
  }
  process->start_ms =
      (double)(MAX(process->unopened_ns, process->started_ns) - process->started_ns) / 1e6;
  process->file_watch = -1;
}

static void on_sleep_watch(uv_timer_t *timer) {
  Process *process = timer->data;
  look_for_open(process);
  process->looks_asleep = process_is_asleep(process->handle.pid) ? process->looks_asleep + 1 : 0;
  if (!process_has_settled(process))
    return;
  uv_timer_stop(timer);
  uv_stop(runner_loop()); /* Or this step would go on to wait for some other event */
}

bool process_has_settled(const Process *process) {
  return process->looks_asleep == LOOKS_TO_BE_ASLEEP;
}

static Ending ending_of(const Process *process, int signal_number) {
  if (process->output.overflowed)
    return PROCESS_FLOODED;
  if (!signal_number)
    return PROCESS_EXITED;
  return process->timed_out ? PROCESS_TIMED_OUT : PROCESS_SIGNALLED;
}

/* The run is over when the process ends, not when its pipes do: a grandchild may hold them. */
static void on_exit_status(uv_process_t *handle, int64_t status, int signal_number) {
  Process *process = handle->data;
  double wall_ms = (double)(uv_hrtime() - process->started_ns) / 1e6;
  kill_group(process);
  while (waitpid(-handle->pid, NULL, 0) > 0)
    ;
  read_available(&process->output);
  read_available(&process->errors);
  struct stat pipe = {0};
  fstat(process->output.reader, &pipe);
  ProcessResult result = {
      .ending = ending_of(process, signal_number),
      .signal = signal_number,
      .exit_code = signal_number ? 128 + signal_number : (int)status,
      .output = process->output.text,
      .errors = process->errors.text,
      .wall_ms = wall_ms,
      .start_ms = process->start_ms,
      .scheduling = process->scheduling,
      .pipe_bytes = (size_t)MAX(fcntl(process->output.reader, F_GETPIPE_SZ), 0),
      .pipe_inode = pipe.st_ino,
  };
  if (process->done)
    process->done(&result, process->data);
  release(process);
}

/* Starting */

static Capture capture_up_to(size_t limit) {
  return (Capture){.reader = -1, .writer = -1, .text = g_string_new(NULL), .limit = limit};
}

/* A real pipe, not the socket that libuv would make: programs may open /dev/stdout. */
static int open_capture(Process *process, Capture *capture) {
  uv_file ends[2];
  int status = uv_pipe(ends, UV_NONBLOCK_PIPE, 0);
  if (status < 0)
    return status;
  capture->reader = ends[0];
  capture->writer = ends[1];
  if ((status = uv_poll_init(runner_loop(), &capture->poll, capture->reader)) < 0)
    return status;
  capture->poll.data = process;
  return uv_poll_start(&capture->poll, UV_READABLE, on_readable);
}

static GStrv environment_for(const ProcessSpec *spec, const char *scratch) {
  GStrv environment = g_environ_unsetenv(g_get_environ(), PROCESS_UNSET_VARIABLE);
  if (scratch) {
    environment = g_environ_setenv(environment, "TMPDIR", scratch, TRUE);
    environment = g_environ_setenv(environment, "PWD", scratch, TRUE);
  }
  for (char **entry = spec->environment; entry && *entry; entry++) {
    g_auto(GStrv) parts = g_strsplit(*entry, "=", 2);
    environment = g_environ_setenv(environment, parts[0], parts[1], TRUE);
  }
  return environment;
}

static int spawn(Process *process, const ProcessSpec *spec) {
  int status;
  if ((status = open_capture(process, &process->output)) < 0 ||
      (status = open_capture(process, &process->errors)) < 0)
    return status;
  fcntl(process->output.reader, F_SETPIPE_SZ, PIPE_CAPACITY);

  g_auto(GStrv) environment = environment_for(spec, process->scratch);
  uv_stdio_container_t stdio[] = {
      {.flags = UV_IGNORE},
      {.flags = UV_INHERIT_FD, .data.fd = process->output.writer},
      {.flags = UV_INHERIT_FD, .data.fd = process->errors.writer},
  };
  uv_process_options_t options = {
      .exit_cb = on_exit_status,
      .file = spec->argv[0],
      .args = spec->argv,
      .env = environment,
      .cwd = process->scratch,
      .flags = UV_PROCESS_DETACHED, /* Its own group, to be killed with its children */
      .stdio_count = G_N_ELEMENTS(stdio),
      .stdio = stdio,
  };
  process->started_ns = uv_hrtime();
  status = uv_spawn(runner_loop(), &process->handle, &options);
  process->handle.data = process;
  close_descriptor(&process->output.writer);
  close_descriptor(&process->errors.writer);
  return status;
}

Process *process_start(const ProcessSpec *spec, ProcessDone done, void *data, GError **error) {
  char *scratch = NULL;
  if (spec->in_scratch && !(scratch = scratch_new(error)))
    return NULL;
  Process *process = g_new(Process, 1);
  *process = (Process){.output = capture_up_to(spec->max_output),
                       .errors = capture_up_to(PROCESS_MAX_STDERR),
                       .scratch = scratch,
                       .done = done,
                       .data = data};
  uv_timer_init(runner_loop(), &process->deadline);
  process->deadline.data = process;

  process->file_watch = spec->sleeper ? opens_watch(spec->sleeper) : -1;
  if (process->file_watch >= 0)
    process->opens_before = opens_count(process->file_watch);

  int status = spawn(process, spec);
  if (status < 0) {
    g_autofree char *subject = g_strconcat("cannot start ", spec->argv[0], NULL);
    fail_system(error, subject, -status);
    release(process);
    return NULL;
  }
  uv_update_time(runner_loop());
  uv_timer_start(&process->deadline, on_deadline, (uint64_t)(spec->timeout_seconds * 1000), 0);
  if (spec->sleeper) {
    uv_timer_init(runner_loop(), &process->sleep_watch);
    process->sleep_watch.data = process;
    uv_timer_start(&process->sleep_watch, on_sleep_watch, SLEEP_WATCH_MS, SLEEP_WATCH_MS);
  }
  return process;
}

void process_cancel(Process *process) {
  process->done = NULL;
  kill_group(process);
}

/* Waiting */

static void keep_result(const ProcessResult *result, void *data) {
  ProcessResult *kept = data;
  *kept = *result;
  kept->output = g_string_new_len(result->output->str, result->output->len);
  kept->errors = g_string_new_len(result->errors->str, result->errors->len);
}

bool process_run(const ProcessSpec *spec, ProcessResult *result, GError **error) {
  *result = (ProcessResult){0};
  if (!process_start(spec, keep_result, result, error))
    return false;
  while (!result->output)
    runner_step();
  return true;
}

void process_result_clear(ProcessResult *result) {
  if (!result->output)
    return;
  g_string_free(result->output, TRUE);
  g_string_free(result->errors, TRUE);
}
