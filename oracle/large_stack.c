#include "large_stack.h"

#include "engine/engine.h"

#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

enum { GUARD_BYTES = 64 << 10 };

static _Thread_local bool has_moved;

void lc_run_on_large_stack(void *(*work)(void *), void *data) {
  if (has_moved) {
    work(data);
    return;
  }
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, LC_ENGINE_STACK_BYTES);
  pthread_t thread;
  if (pthread_create(&thread, &attributes, work, data) == 0)
    pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}

void lc_move_to_large_stack(void (*work)(void)) {
  char *stack = mmap(NULL, GUARD_BYTES + LC_ENGINE_STACK_BYTES, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  ucontext_t context;
  if (stack == MAP_FAILED || mprotect(stack, GUARD_BYTES, PROT_NONE) != 0 ||
      getcontext(&context) != 0)
    return;
  context.uc_stack = (stack_t){.ss_sp = stack + GUARD_BYTES, .ss_size = LC_ENGINE_STACK_BYTES};
  context.uc_link = NULL;
  makecontext(&context, work, 0);
  has_moved = true;
  setcontext(&context);
}
