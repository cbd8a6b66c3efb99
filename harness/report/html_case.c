#include "harness/report/html.h"

#include "harness/report/differences.h"
#include "harness/report/markup.h"
#include "harness/report/matrix.h"
#include "harness/support/lines.h"
#include "harness/text/describe.h"
#include "harness/verdicts/entry.h"
#include "runner/fields.h"

#define MAX_LINES_SHOWN 60
#define MAX_LINE_BYTES 400
#define MAX_ORDERS_SHOWN 32

const char *html_tone(const json_t *entry) {
  if (!field_is(entry, "gate", "pass"))
    return field_text(entry, "gate");
  return json_object_get(entry, "baseline")       ? "known"
         : field_is(entry, "verdict", "variance") ? "varies"
                                                  : "pass";
}

bool html_is_notable(const json_t *matrix, size_t row) {
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    const char *tone = html_tone(matrix_entry(matrix, row, column));
    if (g_strv_contains((const char *[]){"fail", "undecided", "known", NULL}, tone))
      return true;
  }
  return matrix_row_match(matrix, row) != MATCH_SAME;
}

/* Outputs */

static void append_line(GString *out, const json_t *line, bool wrong) {
  size_t length = json_string_length(line);
  g_string_append(out, wrong ? "<li><mark>" : "<li>");
  markup_bytes(out, json_string_value(line), MIN(length, MAX_LINE_BYTES));
  g_string_append(out, length > MAX_LINE_BYTES ? "…" : "");
  g_string_append(out, wrong ? "</mark></li>" : "</li>");
}

static void append_ending(GString *out, const json_t *outcome, bool wrong) {
  const char *ending = field_is(outcome, "ended", "timeout")  ? "timed out"
                       : field_is(outcome, "ended", "flood")  ? "printed too much"
                       : field_is(outcome, "ended", "signal") ? "signal {signal}"
                                                              : "exit {exit}";
  markup_fill(g_string_append(out, wrong ? "<li><mark>" : "<li class=\"aside\">"), ending, outcome);
  g_string_append(out, wrong ? "</mark></li>" : "</li>");
}

/* Of a long output, the lines around the one that went wrong. */
static void append_output(GString *out, const json_t *outcome) {
  json_auto_t *lines = lines_of(outcome);
  size_t count = json_array_size(lines);
  size_t wrong = observation_is_violation(outcome) ? field_int(outcome, "line") : 0;
  size_t end = MIN(count, MAX(wrong + MAX_LINES_SHOWN / 2, MAX_LINES_SHOWN));
  size_t first = end - MIN(end, MAX_LINES_SHOWN);
  g_string_append(out, "<ol class=\"output\">");
  if (first > 0)
    g_string_append_printf(out, "<li class=\"aside\">%zu earlier</li>", first);
  for (size_t i = first; i < end; i++)
    append_line(out, json_array_get(lines, i), i + 1 == wrong);
  if (end < count)
    g_string_append_printf(out, "<li class=\"aside\">%zu more</li>", count - end);
  append_ending(out, outcome, wrong > count);
  g_string_append(out, "</ol>");
}

static void append_note(GString *out, void (*describe)(GString *, const json_t *),
                        const json_t *value) {
  markup_described(g_string_append(out, "<p class=\"note\">"), describe, value);
  g_string_append(out, "</p>");
}

static void append_if_present(GString *out, const char *template, const json_t *object,
                              const char *key) {
  if (json_object_get(object, key))
    markup_fill(out, template, object);
}

static void append_observation(GString *out, const json_t *observation, size_t runs) {
  bool allowed = field_is(observation, "answer", "allowed");
  int count = field_int(observation, "count");
  g_string_append_printf(out,
                         "<div class=\"order %s\"><div class=\"share\">%d of %zu"
                         "<div class=\"track\"><div class=\"bar\" style=\"width:%.1f%%\"></div>"
                         "</div></div><div>",
                         allowed                            ? "pass"
                         : observation_failure(observation) ? "fail"
                                                            : "undecided",
                         count, runs, 100.0 * count / runs);
  append_output(out, observation);
  if (observation_is_violation(observation))
    append_note(out, describe_divergence, observation);
  if (json_object_get(observation, "explanation"))
    append_note(out, describe_explanation, json_object_get(observation, "explanation"));
  if (json_object_get(observation, "allowed_on"))
    append_note(out, describe_other_releases, json_object_get(observation, "allowed_on"));
  if (allowed && !field_flag(observation, "calm"))
    markup_fill(out, "<p class=\"note\">allowed, but not calm; lag {lag_ms} ms</p>", observation);
  if (field_flag(observation, "reformatted"))
    g_string_append(out, "<p class=\"note\">objects are not formatted as Node does</p>");
  append_if_present(out, "<details><summary>Standard error</summary><pre>{stderr}</pre></details>",
                    observation, "stderr");
  g_string_append(out, "</div></div>\n");
}

static void append_observed(GString *out, const json_t *entry) {
  const json_t *observed = json_object_get(entry, "observed");
  size_t count = json_array_size(observed);
  size_t runs = entry_count_runs(entry);
  g_string_append(out, count ? "<h4>Observed</h4>" : "");
  for (size_t i = 0; i < MIN(count, MAX_ORDERS_SHOWN); i++)
    append_observation(out, json_array_get(observed, i), runs);
  if (count > MAX_ORDERS_SHOWN)
    g_string_append_printf(out, "<p class=\"note\">and %zu more</p>", count - MAX_ORDERS_SHOWN);
}

static void append_allowed(GString *out, const json_t *entry) {
  if (field_count(entry, "allowed") == 0)
    return;
  g_string_append_printf(out, "<h4>Allowed when calm%s</h4>",
                         field_flag(entry, "allowed_complete") ? "" : " (there may be more)");
  size_t index;
  const json_t *outcome;
  json_array_foreach(json_object_get(entry, "allowed"), index, outcome) {
    g_string_append_printf(out, "<div class=\"order allowed\"><div class=\"share\">%s</div>",
                           find_outcome(json_object_get(entry, "observed"), outcome) ? "seen"
                                                                                     : "not seen");
    append_output(out, outcome);
    g_string_append(out, "</div>\n");
  }
}

/* The case */

static void append_badge(GString *out, const json_t *entry) {
  g_string_append_printf(out, "<span class=\"badge %s\">", html_tone(entry));
  markup_fill(out, "{verdict}</span> ", entry);
}

static void append_runtime(GString *out, const json_t *report, const json_t *entry) {
  append_badge(g_string_append(out, "<section class=\"runtime\"><h3>"), entry);
  markup_described(out, describe_run, report);
  markup_described(out, describe_wider_calm, entry);
  g_string_append(out, "</h3>");
  append_if_present(out, "<p>{reason}</p>", entry, "reason");
  append_if_present(out, "<p>Baseline: {message}</p>", json_object_get(entry, "baseline"),
                    "message");
  append_observed(out, entry);
  append_allowed(out, entry);
  if (field_is(entry, "gate", "fail"))
    markup_fill(out, "<h4>Reproduce</h4><pre class=\"command\">{reproduce}</pre>", entry);
  g_string_append(out, "</section>\n");
}

static void append_source(GString *out, const json_t *entry) {
  json_auto_t *text = json_pack("{sO*}", "stdout", json_object_get(entry, "source"));
  json_auto_t *lines = lines_of(text);
  g_string_append(out, "<pre class=\"source\">");
  size_t index;
  const json_t *line;
  json_array_foreach(lines, index, line) {
    size_t length = json_string_length(line);
    bool ends_in_return = length > 0 && json_string_value(line)[length - 1] == '\r';
    markup_bytes(g_string_append(out, "<span>"), json_string_value(line), length - ends_in_return);
    g_string_append(out, "\n</span>");
  }
  g_string_append(out, "</pre>");
}

static void append_differences(GString *out, const json_t *matrix, size_t row) {
  if (matrix_row_match(matrix, row) == MATCH_SAME)
    return;
  g_autoptr(GString) words = g_string_new(NULL);
  describe_matrix_row(words, matrix, row, "");
  markup_bytes(g_string_append(out, "<pre class=\"differences\">"), words->str, words->len);
  g_string_append(out, "</pre>");
}

/* A browser opens a <details> to show an anchor inside it, so the page needs no script. */
void html_case(GString *out, const json_t *matrix, size_t row) {
  const json_t *first = matrix_entry(matrix, row, 0);
  bool open =
      matrix_rows(matrix) == 1 || (matrix_columns(matrix) == 1 && field_is(first, "gate", "fail"));
  g_string_append_printf(out, "<details class=\"case%s\"%s><summary>",
                         html_is_notable(matrix, row) ? " notable" : "", open ? " open" : "");
  for (size_t column = 0; column < matrix_columns(matrix); column++)
    append_badge(out, matrix_entry(matrix, row, column));
  markup_fill(out, "<code>{name}</code> <span class=\"title\">{title}</span></summary>\n", first);
  g_string_append_printf(out, "<div class=\"body\" id=\"case-%zu\">", row);
  append_source(out, first);
  append_differences(g_string_append(out, "<div>"), matrix, row);
  for (size_t column = 0; column < matrix_columns(matrix); column++)
    append_runtime(out, matrix_report(matrix, column), matrix_entry(matrix, row, column));
  g_string_append(out, "</div></div></details>\n");
}
