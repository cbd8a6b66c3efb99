#include "write_barrier.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdint.h>
#include <sys/mman.h>

/* With another model, a shared library may allocate when a signal handler first reads this. */
static _Thread_local lc_barrier *entered __attribute__((tls_model("initial-exec")));

static struct sigaction earlier_handler;

static void pass_on(int number, siginfo_t *fault, void *context) {
  if (earlier_handler.sa_handler == SIG_DFL || earlier_handler.sa_handler == SIG_IGN) {
    sigaction(number, &earlier_handler, NULL);
    (void)raise(number);
  } else if (earlier_handler.sa_flags & SA_SIGINFO) {
    earlier_handler.sa_sigaction(number, fault, context);
  } else {
    earlier_handler.sa_handler(number);
  }
}

static void handle_fault(int number, siginfo_t *fault, void *context) {
  lc_barrier *barrier = entered;
  size_t offset = barrier ? (uintptr_t)fault->si_addr - (uintptr_t)barrier->memory : 0;
  if (!barrier || barrier->has_fallen || fault->si_code != SEGV_ACCERR || offset >= barrier->size) {
    pass_on(number, fault, context);
    return;
  }
  int saved_errno = errno;
  size_t page = offset / barrier->page_bytes;
  if (!barrier->before_write(barrier, page) ||
      mprotect(barrier->memory + page * barrier->page_bytes, barrier->page_bytes,
               PROT_READ | PROT_WRITE) != 0)
    lc_barrier_drop(barrier);
  errno = saved_errno;
}

/* The process may have set a handler of its own since the last time. */
static void install_handler(void) {
  static GMutex lock;
  g_mutex_lock(&lock);
  struct sigaction present;
  sigaction(SIGSEGV, NULL, &present);
  if (present.sa_sigaction != handle_fault) {
    earlier_handler = present;
    struct sigaction ours = {.sa_sigaction = handle_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK};
    sigaction(SIGSEGV, &ours, NULL);
  }
  g_mutex_unlock(&lock);
}

void lc_barrier_enter(lc_barrier *barrier) {
  if (!entered) {
    install_handler();
    sigset_t faults;
    sigemptyset(&faults);
    sigaddset(&faults, SIGSEGV);
    pthread_sigmask(SIG_UNBLOCK, &faults, NULL);
  }
  entered = barrier;
}

void lc_barrier_raise(lc_barrier *barrier) {
  if (mprotect(barrier->memory, barrier->size, PROT_READ) != 0)
    lc_barrier_drop(barrier);
}

void lc_barrier_drop(lc_barrier *barrier) {
  if (entered == barrier)
    entered = NULL;
  barrier->has_fallen = true;
  mprotect(barrier->memory, barrier->size, PROT_READ | PROT_WRITE);
}
