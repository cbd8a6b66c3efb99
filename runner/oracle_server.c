#include "runner/oracle_server.h"

#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "oracle/large_stack.h"
#include "runner/allocation.h"
#include "runner/fields.h"

#define SOCKET_FD 3

/* The oracle should notice its own limits first, since it can say more about the cause. */
#define GRACE_SECONDS 1.5
#define GRACE_MIB 384

/* The memory limit applies to the heap of each of two engines, which counts in full however little
 * of it is used, and to the search's data. A fourth share is for the allocator's overhead on that.
 */
#define MEMORY_SHARES 4

/* The process */

/* Drops what belongs to the parent: its signal handlers, and the pipes of its other children. */
static bool detach(int socket) {
  for (int number = 1; number < SIGRTMIN; number++)
    signal(number, SIG_DFL);
  setpgid(0, 0); /* Ctrl-C is the parent's to handle. */
  if (dup2(socket, SOCKET_FD) < 0)
    return false;
  closefrom(SOCKET_FD + 1);
  int null = open("/dev/null", O_RDWR);
  return dup2(null, STDIN_FILENO) >= 0 && dup2(null, STDOUT_FILENO) >= 0 && close(null) == 0;
}

static bool enter(const char *scratch) {
  return chdir(scratch) == 0 && g_setenv("TMPDIR", scratch, TRUE) && g_setenv("PWD", scratch, TRUE);
}

static void limit_memory(G_GNUC_UNUSED long memory_mib) {
  allocation_fail_silently(ORACLE_OUT_OF_MEMORY);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef LOOPCHECK_SANITIZE /* The sanitizer's shadow memory counts against the limit. */
  rlim_t bytes = (rlim_t)(MEMORY_SHARES * memory_mib + GRACE_MIB) << 20;
  setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
#endif
}

/* Each search builds and frees tables of a few megabytes. By default malloc would give their memory
 * back, and the next search would fault it in again. Its fast bins would be swept for each zone. */
static void keep_freed_memory(void) {
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_MXFAST, 0);
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
}

/* setitimer() would count whole scheduler ticks, and on a busy machine those add up to more time
 * than the process has had. */
static bool create_processor_timer(timer_t *timer) {
  struct sigevent expiry = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGPROF};
  return timer_create(CLOCK_PROCESS_CPUTIME_ID, &expiry, timer) == 0;
}

static void limit_time(timer_t timer, double seconds) {
  long microseconds = (long)((seconds + GRACE_SECONDS) * G_USEC_PER_SEC);
  struct timespec limit = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC * 1000};
  timer_settime(timer, 0, &(struct itimerspec){.it_value = limit}, NULL);
}

/* Answering */

typedef struct {
  lc_options options;
  lc_oracle *oracle; /* Kept, with all that it has cached, until a release refuses the program */

  /* When one question is put for many releases, most of them share an answer. */
  const Question *question;
  char *parameters;
  json_t *last_reply; /* From the present oracle to that question, or NULL */
  json_t *replies;    /* By release */
} Server;

static char *key_of(const lc_release *release) {
  return g_strconcat(release->node, " ", release->libuv, NULL);
}

static void share_last_reply(Server *server) {
  size_t count;
  const lc_release *releases = lc_releases(&count);
  for (size_t i = 0; i < count; i++) {
    g_autofree char *key = key_of(&releases[i]);
    if (!json_object_get(server->replies, key) &&
        lc_oracle_speaks_for(server->oracle, &releases[i]))
      json_object_set(server->replies, key, server->last_reply);
  }
}

static void set_last_reply(Server *server, json_t *reply) {
  json_decref(server->last_reply);
  server->last_reply = reply;
}

static void take_question(Server *server, const Question *question, const char *parameters) {
  g_assert(question);
  if (question == server->question && g_strcmp0(parameters, server->parameters) == 0)
    return;
  server->question = question;
  g_free(server->parameters);
  server->parameters = g_strdup(parameters);
  set_last_reply(server, NULL);
  json_object_clear(server->replies);
}

static json_t *reply_for(Server *server, const lc_release *release) {
  g_autofree char *key = key_of(release);
  g_autofree char *present = key_of(&server->options.release);
  bool is_other = strcmp(key, present) != 0;
  if (is_other && server->last_reply) {
    share_last_reply(server);
    set_last_reply(server, NULL);
  }
  if (json_object_get(server->replies, key))
    return json_incref(json_object_get(server->replies, key));

  server->options.release = *release;
  g_autofree char *message = NULL;
  errno = 0;
  if (!server->oracle)
    server->oracle = lc_oracle_new(&server->options, &message);
  else if (is_other && !lc_oracle_set_release(server->oracle, release, &message))
    g_clear_pointer(&server->oracle, lc_oracle_free);
  if (!server->oracle) {
    if (errno ==
        ENOMEM) /* There was no room for its thread's stack; the program is not at fault. */
      _exit(ORACLE_OUT_OF_MEMORY);
    return json_pack("{so}", "error", text_from(message));
  }
  json_auto_t *parameters = json_loads(server->parameters, JSON_ALLOW_NUL, NULL);
  set_last_reply(server,
                 json_pack("{so}", "answer", server->question->answer(server->oracle, parameters)));
  return json_incref(server->last_reply);
}

/* What oracle_serve() hands to serve(), which can take no arguments */
static lc_options served_options;
static timer_t processor_timer;

static G_NORETURN void serve(void) {
  Server server = {.options = served_options, .replies = json_object()};
  FILE *requests = fdopen(SOCKET_FD, "r");
  FILE *replies = fdopen(SOCKET_FD, "w");
  RequestHead head;
  char *line = NULL;
  size_t capacity = 0;
  while (fread(&head, sizeof head, 1, requests) == 1 && getline(&line, &capacity, requests) > 0) {
    limit_time(processor_timer, served_options.limits.seconds);
    take_question(&server, head.question, line);
    json_auto_t *reply = reply_for(&server, &head.release);
    json_dumpf(reply, replies, JSON_COMPACT);
    fputc('\n', replies);
    fflush(replies);
  }
  _exit(EXIT_SUCCESS);
}

void oracle_serve(int socket, lc_options options, const char *scratch) {
  if (!detach(socket) || (scratch && !enter(scratch)) || !create_processor_timer(&processor_timer))
    _exit(EXIT_FAILURE);
  limit_memory(options.limits.memory_mib);
  keep_freed_memory();
  served_options = options;
#ifdef LOOPCHECK_SANITIZE /* The sanitizer follows threads, and not a change of stack. */
  serve();
#else
  lc_move_to_large_stack(serve); /* This saves a thread for each question. */
  _exit(ORACLE_OUT_OF_MEMORY);
#endif
}
