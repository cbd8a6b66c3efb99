/* The result of `explain`, for people. */
#ifndef LOOPCHECK_HARNESS_EXPLAIN_FORMATS_H
#define LOOPCHECK_HARNESS_EXPLAIN_FORMATS_H

#include <glib.h>
#include <jansson.h>

void explain_text(GString *out, const json_t *result);
void explain_html(GString *out, const json_t *result);

/* The answer on one line, with its newline. */
void explain_heading(GString *out, const json_t *result);

/* Whole lines on who else would give a forbidden output. */
void explain_likenesses(GString *out, const json_t *result);

/* Whole lines on what is not shown, or not known. */
void explain_caveats(GString *out, const json_t *result);

#endif
