/* The page and its overview. A single report is shown as a matrix with one column. */
#include "harness/report/html.h"

#include "harness/report/differences.h"
#include "harness/report/formats.h"
#include "harness/report/markup.h"
#include "harness/report/matrix.h"
#include "harness/text/describe.h"
#include "harness/text/report.h"

static const char style[] = {
#include "report.css.inc"
};

static void describe_summary(GString *out, const json_t *report) {
  text_summary(out, report, false);
}

static void describe_runtimes(GString *out, const json_t *matrix) {
  for (size_t column = 0; column < matrix_columns(matrix); column++)
    describe_runtime(g_string_append(out, column ? ", " : ""),
                     json_object_get(matrix_report(matrix, column), "runtime"));
}

static void append_head(GString *out, const json_t *matrix) {
  g_string_append(out, "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                       "<meta http-equiv=\"Content-Security-Policy\""
                       " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
                       "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                       "<title>loopcheck: ");
  markup_described(out, describe_runtimes, matrix);
  g_string_append_printf(out, "</title>\n<style>\n%s</style></head>\n", style);
}

static void append_card(GString *out, const json_t *report) {
  Status status = report_status(report);
  g_string_append_printf(out, "<div class=\"card %s\"><h2>",
                         status == STATUS_PASSED      ? "pass"
                         : status == STATUS_UNDECIDED ? "undecided"
                                                      : "fail");
  markup_described(out, describe_run, report);
  markup_described(g_string_append(out, "</h2><p>"), describe_summary, report);
  markup_fill(out, "</p><code>{command}</code></div>\n", json_object_get(report, "runtime"));
}

/* The grid */

static bool has_notable_row(const json_t *matrix, const json_t *rows) {
  for (size_t i = 0; i < json_array_size(rows); i++)
    if (html_is_notable(matrix, json_integer_value(json_array_get(rows, i))))
      return true;
  return false;
}

static void append_cell(GString *out, const json_t *matrix, const json_t *rows, size_t column) {
  g_string_append(out, "<td>");
  for (size_t i = 0; i < json_array_size(rows); i++) {
    size_t row = json_integer_value(json_array_get(rows, i));
    const json_t *entry = matrix_entry(matrix, row, column);
    g_string_append_printf(out, "<a class=\"dot %s\" href=\"#case-%zu\"", html_tone(entry), row);
    markup_fill(out, " title=\"{verdict}: {name}\">", entry);
    char letter = matrix_letter(matrix, row, column);
    g_string_append_printf(out, "%.*s</a>", letter != ' ', &letter);
  }
  g_string_append(out, "</td>");
}

static void append_rule(GString *out, const json_t *matrix, const json_t *group) {
  const json_t *rows = json_object_get(group, "rows");
  const json_t *rule = json_object_get(group, "rule");
  if (json_array_size(rows) == 0)
    return;
  g_string_append_printf(out, "<tr%s><th scope=\"row\">",
                         has_notable_row(matrix, rows) ? " class=\"notable\"" : "");
  markup_fill(out,
              rule ? "<code title=\"{source}\">{id}</code> <small>{level}</small><p>{sentence}</p>"
                   : "Programs without a rule",
              rule);
  g_string_append(out, "</th>");
  for (size_t column = 0; column < matrix_columns(matrix); column++)
    append_cell(out, matrix, rows, column);
  g_string_append(out, "</tr>\n");
}

static void append_grid(GString *out, const json_t *matrix) {
  g_string_append(out,
                  "<h2>Rules</h2><p class=\"legend\">Each square is a case, and leads to it."
                  " <i class=\"dot pass\"></i>agreement <i class=\"dot varies\"></i>variance"
                  " <i class=\"dot fail\"></i>failure <i class=\"dot known\"></i>known failure"
                  " <i class=\"dot undecided\"></i>undecided <i class=\"dot skip\"></i>skipped"
                  " <i class=\"dot pass\">A</i>passes, but the releases allow different calm orders"
                  "</p>\n<table><thead><tr><th scope=\"col\">Rule</th>");
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    markup_described(g_string_append(out, "<th scope=\"col\">"), describe_runtime,
                     json_object_get(matrix_report(matrix, column), "runtime"));
    g_string_append(out, "</th>");
  }
  g_string_append(out, "</tr></thead><tbody>\n");
  json_auto_t *groups = matrix_rows_by_rule(matrix, false);
  for (size_t i = 0; i < json_array_size(groups); i++)
    append_rule(out, matrix, json_array_get(groups, i));
  g_string_append(out, "</tbody></table>\n");
}

/* The page */

void html_matrix(GString *out, const json_t *matrix) {
  append_head(out, matrix);
  g_string_append(out, "<body><h1>loopcheck</h1><div class=\"cards\">\n");
  for (size_t column = 0; column < matrix_columns(matrix); column++)
    append_card(out, matrix_report(matrix, column));
  g_string_append(out, "</div>");
  if (matrix_columns(matrix) > 1) {
    markup_described(g_string_append(out, "<p id=\"totals\">"), describe_matrix_totals, matrix);
    g_string_append(out, "</p>");
  }
  size_t notable = 0;
  for (size_t row = 0; row < matrix_rows(matrix); row++)
    notable += html_is_notable(matrix, row);
  g_string_append_printf(out,
                         "<label><input type=\"checkbox\" id=\"only-notable\"%s> Show only"
                         " what fails, differs or is undecided (%zu of %zu)</label>\n",
                         notable ? " checked" : "", notable, matrix_rows(matrix));
  append_grid(out, matrix);
  g_string_append(out, "<h2>Cases</h2>\n");
  for (size_t row = 0; row < matrix_rows(matrix); row++)
    html_case(out, matrix, row);
  g_string_append(out, "</body></html>\n");
}

void html_report(GString *out, const json_t *report) {
  json_auto_t *reports = json_pack("[O]", report);
  json_auto_t *matrix = matrix_new(reports, NULL);
  html_matrix(out, matrix);
}
