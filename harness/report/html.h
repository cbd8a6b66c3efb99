/* Shared by the two halves of the HTML report: the overview and the cases. */
#ifndef LOOPCHECK_HARNESS_REPORT_HTML_H
#define LOOPCHECK_HARNESS_REPORT_HTML_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* The class that colours an entry: its gate, or "known" or "varies" for those that pass so. */
const char *html_tone(const json_t *entry);

/* Whether a case has a failure, a difference or no answer in any column. */
bool html_is_notable(const json_t *matrix, size_t row);

/* A case with its source and, for each runtime, its orders. Its anchor is "case-ROW". */
void html_case(GString *out, const json_t *matrix, size_t row);

#endif
