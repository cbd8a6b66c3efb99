#include "runner/allocation.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdbool.h>
#include <stddef.h>
#include <unistd.h>

static int failure_status = 2;
static bool is_silent;

void allocation_fail_silently(int status) {
  failure_status = status;
  is_silent = true;
}

#ifndef LOOPCHECK_SANITIZE /* The sanitizer replaces the allocator itself. */

/* GLib has no hook for a failed allocation, so these functions interpose on the C library's. That
 * also covers what the C library allocates for its callers, as in vasprintf() and getline(). */

void *malloc(size_t size);
void *calloc(size_t count, size_t size);
void *realloc(void *block, size_t size);
int posix_memalign(void **block, size_t alignment, size_t size);

/* Declares `next`, the definition of a function that the one here hides. */
#define FIND_NEXT(function)                                                                        \
  static __typeof__(function) *next;                                                               \
  if (!next)                                                                                       \
  next = (__typeof__(function) *)dlsym(RTLD_NEXT, #function)

static void exit_if(bool failed) {
  static const char message[] = "loopcheck: the system has no more memory for this process\n";
  if (!failed)
    return;
  __attribute__((unused)) ssize_t written =
      is_silent ? 0 : write(STDERR_FILENO, message, sizeof message - 1);
  _exit(failure_status);
}

void *malloc(size_t size) {
  FIND_NEXT(malloc);
  void *block = next(size);
  exit_if(!block);
  return block;
}

void *calloc(size_t count, size_t size) {
  FIND_NEXT(calloc);
  void *block = next(count, size);
  exit_if(!block);
  return block;
}

void *realloc(void *block, size_t size) {
  FIND_NEXT(realloc);
  void *resized = next(block, size);
  exit_if(!resized && size > 0);
  return resized;
}

int posix_memalign(void **block, size_t alignment, size_t size) {
  FIND_NEXT(posix_memalign);
  int code = next(block, alignment, size);
  exit_if(code == ENOMEM);
  return code;
}

#endif
