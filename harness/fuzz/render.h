/* Writes a generated program as a case. */
#ifndef LOOPCHECK_HARNESS_FUZZ_RENDER_H
#define LOOPCHECK_HARNESS_FUZZ_RENDER_H

#include "harness/fuzz/tree.h"

/* ".cjs" or ".mjs" */
const char *program_extension(const Program *program);

/* The source, under a header that has the title, the rules and needs of its statements, and then
 * `claims`, which are whole lines. */
GString *program_render(const Program *program, const char *title, const char *claims);

/* The names of its forms, once each, in the grammar's order and joined by `separator`. */
char *program_form_names(const Program *program, const char *separator);

#endif
