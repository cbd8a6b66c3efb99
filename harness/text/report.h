/* The report as text, for people. */
#ifndef LOOPCHECK_HARNESS_TEXT_REPORT_H
#define LOOPCHECK_HARNESS_TEXT_REPORT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* A verdict for each case, then the failures by level and rule, then the summary. */
void text_report(GString *out, const json_t *report, bool colour);

/* The last line alone. */
void text_summary(GString *out, const json_t *report, bool colour);

#endif
