/* The files of lib/ as bytecode, sorted by name. embed.c writes the table. */
#ifndef LOOPCHECK_JS_LIBRARY_H
#define LOOPCHECK_JS_LIBRARY_H

#include <stddef.h>

typedef struct {
  const char *name;
  const char *bytecode;
  size_t length;
} lc_library_file;

extern const lc_library_file lc_library[];
extern const size_t lc_library_count;

#endif
