#include "harness/cli/output.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "harness/report/formats.h"
#include "harness/report/matrix.h"
#include "harness/support/files.h"
#include "harness/support/text.h"
#include "harness/text/report.h"
#include "runner/error.h"

/* The formats of REPORT_FORMATS other than text. */
static const struct {
  const char *name;
  void (*write)(GString *out, const json_t *report);
} report_formats[] = {
    {"json", append_json},
    {"tap", tap_report},
    {"junit", junit_report},
    {"html", html_report},
};

bool output_result(const Options *options, const json_t *result,
                   void (*describe)(GString *out, const json_t *result), GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  (strcmp(options->format, "json") == 0 ? append_json : describe)(out, result);
  return file_write(options->output, out, error);
}

bool output_report(const Options *options, const json_t *report, GError **error) {
  g_autoptr(GString) out = g_string_new(NULL);
  if (strcmp(options->format, "text") == 0)
    text_report(out, report, !options->output && wants_decoration(STDOUT_FILENO));
  for (size_t i = 0; i < G_N_ELEMENTS(report_formats); i++)
    if (strcmp(options->format, report_formats[i].name) == 0)
      report_formats[i].write(out, report);
  if (!file_write(options->output, out, error))
    return false;
  if (options->output) {
    text_summary(g_string_truncate(out, 0), report, wants_decoration(STDERR_FILENO));
    fputs(out->str, stderr);
  }
  return true;
}

bool output_matrix(const Options *options, const json_t *matrix, GError **error) {
  if (!strstr(MATRIX_FORMATS, options->format))
    return fail(error, "--format '%s': a matrix can be " MATRIX_FORMATS, options->format);
  if (!output_result(options, matrix,
                     strcmp(options->format, "html") == 0 ? html_matrix : text_matrix, error))
    return false;
  if (options->output) {
    g_autoptr(GString) summary = g_string_new(NULL);
    text_matrix_summary(summary, matrix);
    fputs(summary->str, stderr);
  }
  return true;
}
