#include "runner/oracle_child.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/activity.h"
#include "runner/error.h"
#include "runner/fields.h"
#include "runner/oracle_server.h"
#include "runner/runner.h"
#include "runner/scratch.h"

/* The limit on processor time cannot end a process that is blocked, say on a file system that does
 * not answer. So the process is checked this often, and ended once it has slept for as long as the
 * limit. Checks are counted, not timed, since this process may be kept from running too. */
#define CHECKS_PER_SECOND 4
#define LEAST_SLEEP_SECONDS 1

struct OracleChild {
  lc_options options;
  char *path;
  char *scratch;
  uv_timer_t timer;

  pid_t pid;
  uv_pipe_t *channel; /* NULL while there is no process */
  GString *reply;
  int checks_asleep; /* Since the question was asked, or a part of its answer came */
  bool will_exit;    /* By itself, once it has answered */

  const Question *question;
  Answered answered; /* NULL while no question is in hand */
  void *data;
  GError *start_error;

  /* From oracle_child_send() until oracle_child_receive() */
  json_t *kept_answer;
  GError *kept_error;
};

/* The process */

static void free_handle(uv_handle_t *handle) {
  g_free(handle);
}

/* Returns the wait status. */
static int end_process(OracleChild *child) {
  int status = 0;
  if (!child->channel)
    return status;
  kill(child->pid, SIGKILL);
  waitpid(child->pid, &status, 0);
  uv_close((uv_handle_t *)g_steal_pointer(&child->channel), free_handle);
  g_string_truncate(child->reply, 0);
  child->will_exit = false;
  return status;
}

static void deliver(OracleChild *child, json_t *answer, const GError *error) {
  Answered answered = child->answered;
  child->answered = NULL;
  uv_timer_stop(&child->timer);
  answered(answer, error, child->data);
}

static void deliver_unanswered(OracleChild *child, const char *reason) {
  json_auto_t *answer = json_loads(child->question->unanswered, 0, NULL);
  json_object_set_new(answer, "reason", text_from(reason));
  deliver(child, answer, NULL);
}

static void deliver_reply(OracleChild *child) {
  json_auto_t *reply = json_loadb(child->reply->str, child->reply->len, JSON_ALLOW_NUL, NULL);
  g_string_truncate(child->reply, 0);
  g_autoptr(GError) error = NULL;
  if (!reply)
    fail(&error, "%s: the oracle's answer cannot be read", child->path);
  else if (field_text(reply, "error"))
    fail(&error, "%s", field_text(reply, "error"));
  if (error)
    error->code = ERROR_BAD_PROGRAM;
  deliver(child, json_object_get(reply, "answer"), error);
}

static char *cause_of_death(int status, const lc_limits *limits) {
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
    return g_strdup_printf("the program kept the oracle busy for more than %g seconds "
                           "(raise --max-seconds)",
                           limits->seconds);
  if (WIFEXITED(status) && WEXITSTATUS(status) == ORACLE_OUT_OF_MEMORY)
    return g_strdup_printf("the oracle ran out of memory under the limit of %ld MiB (--max-memory)",
                           limits->memory_mib);
  const char *how = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "It exited";
  return g_strdup_printf("the oracle's process died (%s), which is a fault in loopcheck unless it "
                         "ran out of memory (raise --max-memory from %ld)",
                         how, limits->memory_mib);
}

static void lend_buffer(G_GNUC_UNUSED uv_handle_t *handle, G_GNUC_UNUSED size_t wanted,
                        uv_buf_t *buffer) {
  static char chunk[1 << 16];
  *buffer = uv_buf_init(chunk, sizeof chunk);
}

static void on_read(uv_stream_t *channel, ssize_t length, const uv_buf_t *buffer) {
  OracleChild *child = channel->data;
  if (length < 0) {
    g_autofree char *cause = cause_of_death(end_process(child), &child->options.limits);
    if (child->answered)
      deliver_unanswered(child, cause);
    return;
  }
  child->checks_asleep = 0;
  g_string_append_len(child->reply, buffer->base, length);
  if (length > 0 && buffer->base[length - 1] == '\n')
    deliver_reply(child);
}

static bool start_process(OracleChild *child, GError **error) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) < 0)
    return fail_system(error, "cannot start the oracle", errno);
  child->pid = fork();
  if (child->pid == 0)
    oracle_serve(ends[1], child->options, child->scratch);
  int code = errno;
  close(ends[1]);
  if (child->pid < 0) {
    close(ends[0]);
    return fail_system(error, "cannot start the oracle", code);
  }
  child->channel = g_new(uv_pipe_t, 1);
  uv_pipe_init(runner_loop(), child->channel, 0);
  child->channel->data = child;
  uv_pipe_open(child->channel, ends[0]);
  uv_read_start((uv_stream_t *)child->channel, lend_buffer, on_read);
  return true;
}

/* Questions */

/* A write that fails needs no handling: the read side learns that the process is gone. */
static void on_written(uv_write_t *write, G_GNUC_UNUSED int status) {
  g_string_free(write->data, TRUE);
  g_free(write);
}

static void send_request(OracleChild *child, const lc_release *release, const json_t *parameters) {
  RequestHead head;
  memset(&head, 0, sizeof head); /* The padding is sent too. */
  head.question = child->question;
  head.release = *release;
  g_autofree char *line = json_dumps(parameters, JSON_COMPACT);
  GString *request = g_string_new_len((const char *)&head, sizeof head);
  g_string_append_c(g_string_append(request, line), '\n');

  uv_write_t *write = g_new(uv_write_t, 1);
  write->data = request;
  uv_buf_t buffer = uv_buf_init(request->str, request->len);
  int status = uv_write(write, (uv_stream_t *)child->channel, &buffer, 1, on_written);
  if (status < 0)
    on_written(write, status);
}

static void on_not_started(uv_timer_t *timer) {
  OracleChild *child = timer->data;
  g_autoptr(GError) error = g_steal_pointer(&child->start_error);
  uv_stop(runner_loop()); /* Or this step would go on to wait for some other event */
  deliver(child, NULL, error);
}

static void end_if_blocked(uv_timer_t *timer) {
  OracleChild *child = timer->data;
  bool has_request = uv_stream_get_write_queue_size((uv_stream_t *)child->channel) == 0;
  child->checks_asleep += has_request && process_is_asleep(child->pid);
  double seconds = MAX(child->options.limits.seconds, LEAST_SLEEP_SECONDS);
  if (child->checks_asleep < seconds * CHECKS_PER_SECOND)
    return;
  end_process(child);
  g_autofree char *reason = g_strdup_printf(
      "the oracle was blocked for %g s, probably on a file (raise --max-seconds)", seconds);
  deliver_unanswered(child, reason);
}

void oracle_child_ask(OracleChild *child, const Question *question, const lc_release *release,
                      const json_t *parameters, Answered answered, void *data) {
  g_assert(!child->answered);
  child->question = question;
  child->answered = answered;
  child->data = data;
  if (!child->channel && !start_process(child, &child->start_error)) {
    uv_timer_start(&child->timer, on_not_started, 0, 0);
    return;
  }
  send_request(child, release, parameters);
  child->checks_asleep = 0;
  uv_update_time(runner_loop());
  uv_timer_start(&child->timer, end_if_blocked, 1000 / CHECKS_PER_SECOND, 1000 / CHECKS_PER_SECOND);
}

static void on_shut_down(uv_shutdown_t *request, G_GNUC_UNUSED int status) {
  g_free(request);
}

void oracle_child_ask_no_more(OracleChild *child) {
  uv_shutdown_t *request = g_new(uv_shutdown_t, 1);
  child->will_exit =
      child->channel && uv_shutdown(request, (uv_stream_t *)child->channel, on_shut_down) == 0;
  if (!child->will_exit)
    g_free(request);
}

void oracle_child_forget(OracleChild *child) {
  end_process(child);
}

static void keep_answer(json_t *answer, const GError *error, void *data) {
  OracleChild *child = data;
  child->kept_answer = json_incref(answer);
  child->kept_error = error ? g_error_copy(error) : NULL;
}

void oracle_child_send(OracleChild *child, const Question *question, const lc_release *release,
                       const json_t *parameters) {
  oracle_child_ask(child, question, release, parameters, keep_answer, child);
}

json_t *oracle_child_receive(OracleChild *child, GError **error) {
  while (child->answered || child->will_exit)
    runner_step();
  if (child->kept_error)
    g_propagate_error(error, g_steal_pointer(&child->kept_error));
  return g_steal_pointer(&child->kept_answer);
}

/* Lifetime */

OracleChild *oracle_child_new(const lc_options *options, bool in_scratch, GError **error) {
  if (!runner_open(error))
    return NULL;
  char *scratch = NULL;
  if (in_scratch && !(scratch = scratch_new(error))) {
    runner_close();
    return NULL;
  }
  OracleChild *child = g_new(OracleChild, 1);
  *child = (OracleChild){.options = *options,
                         .path = g_strdup(options->path),
                         .scratch = scratch,
                         .reply = g_string_new(NULL)};
  child->options.path = child->path;
  uv_timer_init(runner_loop(), &child->timer);
  child->timer.data = child;
  return child;
}

static void free_child(uv_handle_t *timer) {
  g_free(timer->data);
}

void oracle_child_free(OracleChild *child) {
  end_process(child);
  scratch_free(child->scratch);
  g_string_free(child->reply, TRUE);
  g_clear_error(&child->start_error);
  g_free(child->path);
  uv_close((uv_handle_t *)&child->timer, free_child);
  runner_close();
}
