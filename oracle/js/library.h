/* The files of lib/, compiled. Nearly every run touches the hot ones, which ../CMakeLists.txt
 * names, and the rest are cold. tools/embed.c writes the definitions. */
#ifndef LOOPCHECK_JS_LIBRARY_H
#define LOOPCHECK_JS_LIBRARY_H

#include <stddef.h>

/* One object from the names of files to their bytecode, as JS_WriteObject serializes it. */
typedef struct {
  const char *bytes;
  size_t length;
} lc_bytecode;

extern const lc_bytecode lc_hot_files, lc_cold_files;

#endif
