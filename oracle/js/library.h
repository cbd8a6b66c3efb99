/* The files of lib/, compiled: one object from their names to their bytecode, as JS_WriteObject
 * serializes it. tools/embed.c writes the definitions. */
#ifndef LOOPCHECK_JS_LIBRARY_H
#define LOOPCHECK_JS_LIBRARY_H

#include <stddef.h>

extern const char lc_library_bytecode[];
extern const size_t lc_library_length;

#endif
