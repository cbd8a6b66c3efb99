#include "runner/oracle_server.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include "runner/fields.h"

#define SOCKET_FD 3

/* The oracle should notice its own limits first, since it can say more about the cause. */
#define GRACE_SECONDS 1.5
#define GRACE_MIB 384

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
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
#ifndef LOOPCHECK_SANITIZE /* The sanitizer's shadow memory counts against the limit. */
  rlim_t bytes = (rlim_t)(2 * memory_mib + GRACE_MIB) << 20;
  setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes});
#endif
}

static void limit_time(double seconds) {
  long microseconds = (long)((seconds + GRACE_SECONDS) * G_USEC_PER_SEC);
  struct timeval limit = {microseconds / G_USEC_PER_SEC, microseconds % G_USEC_PER_SEC};
  setitimer(ITIMER_PROF, &(struct itimerval){.it_value = limit}, NULL);
}

static bool same_release(const lc_release *a, const lc_release *b) {
  return strcmp(a->node, b->node) == 0 && strcmp(a->libuv, b->libuv) == 0;
}

/* The oracle, and all that it has cached, is kept for as long as the release stays the same. */
static json_t *reply_to(const RequestHead *head, const json_t *parameters, lc_options *options) {
  static lc_oracle *oracle;
  if (oracle && !same_release(&options->release, &head->release))
    g_clear_pointer(&oracle, lc_oracle_free);
  options->release = head->release;
  g_autofree char *message = NULL;
  if (!oracle && !(oracle = lc_oracle_new(options, &message)))
    return json_pack("{so}", "error", text_from(message));
  return json_pack("{so}", "answer", head->question->answer(oracle, parameters));
}

void oracle_serve(int socket, lc_options options, const char *scratch) {
  if (!detach(socket) || (scratch && !enter(scratch)))
    _exit(EXIT_FAILURE);
  limit_memory(options.limits.memory_mib);
  FILE *requests = fdopen(SOCKET_FD, "r");
  FILE *replies = fdopen(SOCKET_FD, "w");
  RequestHead head;
  char *line = NULL;
  size_t capacity = 0;
  while (fread(&head, sizeof head, 1, requests) == 1 && getline(&line, &capacity, requests) > 0) {
    limit_time(options.limits.seconds);
    json_auto_t *parameters = json_loads(line, JSON_ALLOW_NUL, NULL);
    json_auto_t *reply = reply_to(&head, parameters, &options);
    json_dumpf(reply, replies, JSON_COMPACT);
    fputc('\n', replies);
    fflush(replies);
  }
  _exit(EXIT_SUCCESS);
}
