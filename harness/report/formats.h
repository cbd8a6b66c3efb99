/* The formats that are derived from a JSON report. schemas/report.schema.json has its form. */
#ifndef LOOPCHECK_HARNESS_REPORT_FORMATS_H
#define LOOPCHECK_HARNESS_REPORT_FORMATS_H

#include <glib.h>
#include <jansson.h>

/* TAP and JUnit have no exit code, so there a run that judged nothing gains a test that fails. */
#define NOTHING_JUDGED "At least one case was judged"

void tap_report(GString *out, const json_t *report);
void junit_report(GString *out, const json_t *report);

/* One self-contained page. */
void html_report(GString *out, const json_t *report);
void html_matrix(GString *out, const json_t *matrix);

#endif
