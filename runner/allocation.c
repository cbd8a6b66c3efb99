#include "runner/allocation.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

static int failure_status = 2;
static bool is_silent;

void allocation_fail_silently(int status) {
  failure_status = status;
  is_silent = true;
}

#ifndef LOOPCHECK_SANITIZE /* The sanitizer replaces the allocator itself. */

/* GLib has no hook for a failed allocation, so the build wraps the C library's functions. In a
 * static program that also covers what the C library allocates for its callers, as in getline(). */
#define WRAP(name)                                                                                 \
  __typeof__(name) real_##name __asm__("__real_" #name), checked_##name __asm__("__wrap_" #name)

WRAP(malloc);
WRAP(calloc);
WRAP(realloc);
WRAP(posix_memalign);

static void exit_if(bool failed) {
  static const char message[] = "loopcheck: the system has no more memory for this process\n";
  if (!failed)
    return;
  __attribute__((unused)) ssize_t written =
      is_silent ? 0 : write(STDERR_FILENO, message, sizeof message - 1);
  _exit(failure_status);
}

void *checked_malloc(size_t size) {
  void *block = real_malloc(size);
  exit_if(!block);
  return block;
}

void *checked_calloc(size_t count, size_t size) {
  void *block = real_calloc(count, size);
  exit_if(!block);
  return block;
}

void *checked_realloc(void *block, size_t size) {
  void *resized = real_realloc(block, size);
  exit_if(!resized && size > 0);
  return resized;
}

int checked_posix_memalign(void **block, size_t alignment, size_t size) {
  int code = real_posix_memalign(block, alignment, size);
  exit_if(code == ENOMEM);
  return code;
}

#endif
