#include "own_file.h"

#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <unistd.h>

enum { COMPARED_BYTES = 1 << 10, LEAST_BYTES_FOR_A_CALL = 4 << 10 };

/* The linker puts this at the start of the file. Read-only data is as far from it in memory as it
 * is in the file. */
extern const char elf_header[] __asm__("__ehdr_start");

static bool read_bytes(int descriptor, void *target, const void *source, size_t length) {
  off_t offset = (off_t)((uintptr_t)source - (uintptr_t)elf_header);
  return descriptor >= 0 && pread(descriptor, target, length, offset) == (ssize_t)length;
}

/* The link in /proc leads to the file that was executed, even if another has taken its path. */
int lc_own_file_open(const void *data) {
  int descriptor = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  char start[COMPARED_BYTES];
  if (read_bytes(descriptor, start, data, sizeof start) && memcmp(start, data, sizeof start) == 0)
    return descriptor;
  if (descriptor >= 0)
    close(descriptor);
  return -1;
}

void lc_own_file_copy(int descriptor, void *target, const void *source, size_t length) {
  if (length < LEAST_BYTES_FOR_A_CALL || !read_bytes(descriptor, target, source, length))
    memcpy(target, source, length);
}
