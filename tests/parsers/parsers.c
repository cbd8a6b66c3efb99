#include "tests/parsers/parsers.h"

#include <string.h>

#include "harness/baseline/baseline.h"
#include "harness/cases/claims.h"
#include "harness/report/formats.h"
#include "harness/report/matrix.h"
#include "harness/report/merge.h"
#include "harness/text/report.h"

static const char findings_text[] =
    "[{\"node\": \"22.1.0\", \"libuv\": \"1.48.0\", \"apis\": [\"fs\"], \"outcomes\": "
    "[{\"stdout\": \"a\\nb\\n\", \"exit\": 0, \"lag_ms\": 0, \"calm\": true}]}]";

static const char entry_text[] =
    "{\"name\": \"wrong.cjs\", \"verdict\": \"violation\", \"gate\": \"fail\", \"observed\": "
    "[{\"stdout\": \"\", \"exit\": 0, \"count\": 1, \"answer\": \"forbidden\"}]}";

static void require_line_number(const GError *error) {
  g_assert_true(error && g_ascii_isdigit(*error->message));
}

static bool feed_header(const char *bytes, size_t length) {
  g_autoptr(Header) header = NULL;
  g_autoptr(GError) error = NULL;
  if (!header_parse(bytes, length, &header, &error))
    require_line_number(error);
  if (!header)
    return false;
  json_auto_t *findings = json_loads(findings_text, 0, NULL);
  json_auto_t *problems = json_array();
  check_claims(header, findings, problems);
  check_needs(header, findings, problems);
  check_can_fail(header, findings, problems);
  return true;
}

/* The first word is a Node version, and the second a libuv version or a range. */
static bool feed_version(const char *bytes, size_t length) {
  g_autofree char *text = g_strndup(bytes, length);
  g_auto(GStrv) words = g_strsplit_set(text, " \n", 3);
  if (!words[0])
    return false;
  lc_version_within(words[0], words[1] ? words[1] : "");
  lc_release release;
  if (lc_release_parse(words[0], words[1], &release))
    return false;
  lc_release again;
  g_assert_null(lc_release_parse(release.node, release.libuv, &again));
  g_assert_cmpstr(release.node, ==, again.node);
  g_assert_cmpstr(release.libuv, ==, again.libuv);
  return true;
}

static json_t *parse(const DocumentKind *kind, const char *bytes, size_t length) {
  g_autoptr(GError) error = NULL;
  json_t *document = document_parse(kind, bytes, length, &error);
  if (!document)
    require_line_number(error);
  return document;
}

static bool feed_baseline(const char *bytes, size_t length) {
  json_auto_t *baseline = parse(&BASELINE_DOCUMENT, bytes, length);
  if (!baseline)
    return false;
  baseline_profile(baseline, (ProfileChoice){0});
  json_auto_t *entry = json_loads(entry_text, 0, NULL);
  baseline_review(entry, baseline);
  return true;
}

static void write_all_formats(const json_t *matrix) {
  g_autoptr(GString) out = g_string_new(NULL);
  text_matrix(out, matrix);
  html_matrix(out, matrix);
  text_report(out, matrix_report(matrix, 0), false);
  tap_report(out, matrix_report(matrix, 0));
  junit_report(out, matrix_report(matrix, 0));
  html_report(out, matrix_report(matrix, 0));
  g_assert_true(g_utf8_validate_len(out->str, out->len, NULL));
  g_assert_null(strchr(out->str, '\033'));
}

static bool feed_report(const char *bytes, size_t length) {
  json_auto_t *document = parse(&REPORT_DOCUMENT, bytes, length);
  if (!document)
    return false;
  g_autoptr(Suite) suite = suite_new(NULL);
  json_auto_t *reports = json_array();
  for (size_t i = 0; i < MAX(matrix_columns(document), 1); i++) {
    const json_t *report = matrix_columns(document) ? matrix_report(document, i) : document;
    json_auto_t *parts = json_pack("[{ss sO}]", "file", "saved.json", "report", report);
    if (json_array_append_new(reports, merge_shards(parts, suite, NULL)) < 0)
      return true;
  }
  json_auto_t *matrix = matrix_new(reports, NULL);
  if (matrix)
    write_all_formats(matrix);
  return true;
}

unsigned feed_parsers(const char *bytes, size_t length) {
  return (feed_header(bytes, length) ? PARSED_HEADER : 0) |
         (feed_version(bytes, length) ? PARSED_VERSION : 0) |
         (feed_baseline(bytes, length) ? PARSED_BASELINE : 0) |
         (feed_report(bytes, length) ? PARSED_REPORT : 0);
}
