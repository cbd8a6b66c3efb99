#include "runner/runner.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/error.h"
#include "runner/scratch.h"

/* With fewer, libuv aborts while it sets up a loop: here, or in a runtime that would get the blame.
 */
#define MIN_DESCRIPTORS 32

static const int fatal_signals[] = {SIGINT, SIGTERM, SIGQUIT, SIGHUP};

static uv_loop_t loop;
static uv_signal_t watchers[G_N_ELEMENTS(fatal_signals)];
static int open_count;

/* Children that a shell left to this process, as in `loopcheck run > >(tee log)`. */
static GStrv inherited_children;

/* Usually there are none, and waitid() tells that far sooner than /proc does. */
static GStrv list_children(void) {
  siginfo_t any;
  if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) < 0 && errno == ECHILD)
    return g_new0(char *, 1);
  g_autofree char *path = g_strdup_printf("/proc/self/task/%d/children", getpid());
  g_autofree char *pids = NULL;
  g_file_get_contents(path, &pids, NULL, NULL);
  return g_strsplit(pids ? g_strstrip(pids) : "", " ", -1);
}

/* Orphans become children of this process, so repeating this reaches every descendant. */
static bool kill_children(void) {
  g_auto(GStrv) children = list_children();
  bool killed = false;
  for (char **child = children; *child; child++) {
    pid_t pid = (pid_t)g_ascii_strtoll(*child, NULL, 10);
    if (g_strv_contains((const char *const *)inherited_children, *child) || kill(pid, SIGKILL) < 0)
      continue;
    kill(-pid, SIGKILL);
    waitpid(pid, NULL, 0);
    killed = true;
  }
  return killed;
}

static void clean_up(void) {
  while (kill_children())
    ;
  scratch_remove_all();
}

static void on_fatal_signal(uv_signal_t *watcher, int number) {
  clean_up();
  uv_signal_stop(watcher);
  raise(number);
}

/* SIGKILL leaves no chance to clean up, so the kernel is asked to end each child then. */
static void die_with_parent(void) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

int runner_spare_descriptors(void) {
  struct rlimit descriptors;
  getrlimit(RLIMIT_NOFILE, &descriptors);
  return (int)MIN(descriptors.rlim_cur, G_MAXINT) - MIN_DESCRIPTORS;
}

static bool set_up_loop(GError **error) {
  int status = runner_spare_descriptors() < 0 ? -EMFILE : uv_loop_init(&loop);
  if (status < 0)
    return fail_system(error, "cannot watch child processes", -status);
  for (size_t i = 0; i < G_N_ELEMENTS(watchers); i++) {
    uv_signal_init(&loop, &watchers[i]);
    uv_unref((uv_handle_t *)&watchers[i]);
  }
  inherited_children = list_children();
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  pthread_atfork(NULL, NULL, die_with_parent);
  return true;
}

static bool started_by_nohup(void) {
  struct sigaction action;
  return sigaction(SIGHUP, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

bool runner_open(GError **error) {
  if (!inherited_children && !set_up_loop(error))
    return false;
  if (open_count++ > 0)
    return true;
  for (size_t i = 0; i < G_N_ELEMENTS(watchers); i++)
    if (fatal_signals[i] != SIGHUP || !started_by_nohup())
      uv_signal_start(&watchers[i], on_fatal_signal, fatal_signals[i]);
  return true;
}

void runner_close(void) {
  if (--open_count > 0)
    return;
  uv_run(&loop, UV_RUN_DEFAULT); /* Cancelled children are reaped, and their handles freed. */
  clean_up();
  uv_ref((uv_handle_t *)&watchers[0]); /* One more turn, for a signal that came meanwhile */
  uv_run(&loop, UV_RUN_NOWAIT);
  uv_unref((uv_handle_t *)&watchers[0]);
  for (size_t i = 0; i < G_N_ELEMENTS(watchers); i++)
    uv_signal_stop(&watchers[i]);
}

void runner_step(void) {
  uv_run(&loop, UV_RUN_ONCE);
}

uv_loop_t *runner_loop(void) {
  return &loop;
}
