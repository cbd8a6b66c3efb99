#include <string.h>

#include "harness/explain/formats.h"
#include "harness/support/lines.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "runner/fields.h"

#define ROW_FORMAT "%s %4s  %-7s  %-10s  %-*s  "
#define MAX_SOURCE_SHOWN 100
#define LETTERS 26

typedef struct {
  GString *out;
  const json_t *result;
  int width; /* Of the column of callbacks */
} Page;

static void append_named(GString *out, const json_t *callback) {
  append_field(out, callback, "name");
  if (field_int(callback, "line") == 0)
    return;
  g_string_append_printf(out, ", line %d", field_int(callback, "line"));
  if (field_text(callback, "file")) {
    g_autofree char *name = g_path_get_basename(field_text(callback, "file"));
    append_visible(g_string_append(out, " of "), name, strlen(name));
  }
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as there are timelines, at most. */
static int widest_callback(const json_t *branch) {
  int widest = (int)strlen("callback");
  size_t index;
  const json_t *member;
  json_array_foreach(json_object_get(branch, "rows"), index, member) {
    g_autoptr(GString) name = g_string_new(NULL);
    append_named(name, member);
    widest = MAX(widest, (int)name->len);
  }
  json_array_foreach(json_object_get(branch, "branches"), index, member) {
    int width = widest_callback(member);
    widest = MAX(widest, width);
  }
  return widest;
}

static void end_line(GString *out) {
  while (out->len > 0 && out->str[out->len - 1] == ' ')
    g_string_truncate(out, out->len - 1);
  g_string_append_c(out, '\n');
}

static void append_row(const Page *page, const json_t *row) {
  GString *out = page->out;
  g_autoptr(GString) name = g_string_new(NULL);
  append_named(name, row);
  g_autofree char *iteration = json_object_get(row, "iteration")
                                   ? g_strdup_printf("%d", field_int(row, "iteration"))
                                   : g_strdup("");
  const char *sign = field_is(row, "role", "expected") ? ">"
                     : field_is(row, "role", "early")  ? "!"
                                                       : " ";
  g_string_append_printf(out, ROW_FORMAT, sign, iteration, field_text(row, "phase"),
                         field_text(row, "queue") ? field_text(row, "queue") : "", page->width,
                         name->str);
  size_t index;
  const json_t *line;
  json_array_foreach(json_object_get(row, "printed"), index, line) {
    append_quoted(g_string_append(out, index ? ", " : ""), json_string_value(line),
                  json_string_length(line));
  }
  if (field_int(row, "more_lines"))
    g_string_append_printf(out, ", (%d more)", field_int(row, "more_lines"));
  end_line(out);
}

static void append_rows(const Page *page, const json_t *branch) {
  size_t index;
  const json_t *row;
  json_array_foreach(json_object_get(branch, "rows"), index, row) {
    if (index == 0)
      g_string_append_printf(page->out, ROW_FORMAT "prints\n", " ", "iter", "phase", "queue",
                             page->width, "callback");
    int lines = field_int(row, "lines");
    if (field_int(row, "left_out"))
      g_string_append_printf(page->out,
                             "   ...  %d callbacks left out, which print %d line%s (--max-rows)\n",
                             field_int(row, "left_out"), lines, plural((size_t)lines));
    else
      append_row(page, row);
  }
}

/* Outcomes */

static void append_outcome(const Page *page, int number) {
  const json_t *outcome =
      json_array_get(json_object_get(page->result, "outcomes"), (size_t)number - 1);
  if (!field_text(page->result, "answer"))
    g_string_append_printf(page->out, "  Outcome %d", number);
  else
    g_string_append(page->out, field_flag(outcome, "observed") ? "  The observed output"
                                                               : "  Another outcome");
  g_string_append_printf(page->out, " (lag %d ms%s): ", field_int(outcome, "lag_ms"),
                         field_flag(outcome, "calm") ? "" : ", not calm");
  describe_outcome(page->out, outcome, G_MAXSIZE / 2);
  g_string_append_c(page->out, '\n');
}

/* A, B, and within A: A.1, A.2 */
static char *label_of(const char *parent, size_t index) {
  if (*parent)
    return g_strdup_printf("%s.%zu", parent, index + 1);
  return index < LETTERS ? g_strdup_printf("%c", 'A' + (int)index)
                         : g_strdup_printf("Z%zu", index - LETTERS + 2);
}

static void append_condition(GString *out, const char *label, const json_t *way,
                             const json_t *fork) {
  append_field(g_string_append(g_string_append(out, label), ": if "), way, "if");
  if (field_int(way, "lag_ms") > field_int(fork, "lag_ms"))
    g_string_append_printf(out, "; needs a lag of %d ms", field_int(way, "lag_ms"));
  g_string_append_c(out, '\n');
}

/* NOLINTNEXTLINE(misc-no-recursion): as deep as there are timelines, at most. */
static void append_branch(const Page *page, const json_t *branch, const char *label) {
  append_rows(page, branch);
  if (field_int(branch, "outcome"))
    append_outcome(page, field_int(branch, "outcome"));
  const json_t *ways = json_object_get(branch, "branches");
  if (ways)
    g_string_append(page->out, "  Then one of:\n");
  size_t index;
  const json_t *way;
  json_array_foreach(ways, index, way) {
    g_autofree char *own = label_of(label, index);
    append_condition(g_string_append(page->out, "    "), own, way, branch);
  }
  json_array_foreach(ways, index, way) {
    g_autofree char *own = label_of(label, index);
    g_string_append_printf(page->out, "\n%s\n", own);
    append_branch(page, way, own);
  }
}

/* A forbidden output */

static void append_source_lines(GString *out, const json_t *result) {
  json_auto_t *source =
      json_pack("{sO}", "stdout", json_object_get(json_object_get(result, "program"), "source"));
  json_auto_t *lines = lines_of(source);
  size_t index;
  const json_t *row;
  int shown = 0;
  json_array_foreach(json_object_get(json_object_get(result, "timeline"), "rows"), index, row) {
    int number = field_int(row, "line");
    const char *line = json_string_value(json_array_get(lines, (size_t)number - 1));
    if (!field_text(row, "role") || field_text(row, "file") || !line || number == shown)
      continue;
    g_autofree char *code =
        g_strstrip(g_utf8_substring(line, 0, MIN(g_utf8_strlen(line, -1), MAX_SOURCE_SHOWN)));
    g_string_append_printf(out, "  %4d | ", shown = number);
    append_visible(out, code, strlen(code));
    g_string_append_c(out, '\n');
  }
}

static void append_waiting(GString *out, const json_t *waiting) {
  g_string_append(out, json_array_size(waiting) ? "\nWaiting at that moment:\n"
                                                : "\nNothing waits at that moment.\n");
  size_t index;
  const json_t *queue;
  json_array_foreach(waiting, index, queue) {
    g_string_append_printf(out, "  %-11s ", field_text(queue, "queue"));
    for (size_t i = 0; i < field_count(queue, "callbacks"); i++)
      append_named(g_string_append(out, i ? "; " : ""),
                   json_array_get(json_object_get(queue, "callbacks"), i));
    if (field_int(queue, "more"))
      g_string_append_printf(out, "; %d more", field_int(queue, "more"));
    g_string_append_c(out, '\n');
  }
}

static bool has_rule(const json_t *rules, const json_t *rule) {
  for (size_t i = 0; i < json_array_size(rules); i++)
    if (json_equal(json_array_get(rules, i), rule))
      return true;
  return false;
}

static void append_rules(GString *out, const char *title, const json_t *rules, const json_t *said) {
  size_t index;
  const json_t *rule;
  json_array_foreach(rules, index, rule) {
    if (has_rule(said, rule))
      continue;
    append_field(g_string_append(g_string_append_c(out, '\n'), title), rule, "id");
    if (field_text(rule, "sentence")) {
      append_field(g_string_append(out, " ("), rule, "level");
      append_field(g_string_append(out, ")\n  "), rule, "sentence");
      append_field(g_string_append(out, "\n  Source: "), rule, "source");
    }
    g_string_append_c(out, '\n');
  }
}

static void append_paragraph(GString *out, void (*describe)(GString *out, const json_t *result),
                             const json_t *result) {
  size_t start = g_string_append_c(out, '\n')->len;
  describe(out, result);
  g_string_truncate(out, out->len - (out->len == start));
}

static void append_forbidden(GString *out, const json_t *result) {
  const json_t *explanation = json_object_get(result, "explanation");
  if (explanation) {
    append_field(g_string_append_c(out, '\n'), explanation, "summary");
    append_source_lines(g_string_append_c(out, '\n'), result);
    append_waiting(out, json_object_get(explanation, "waiting"));
  }
  const json_t *broken = json_object_get(explanation, "rules");
  append_rules(out, "Rule ", broken, NULL);
  append_rules(out, "The case also tests the rule ", json_object_get(result, "case_rules"), broken);
  append_paragraph(out, explain_likenesses, result);
}

void explain_text(GString *out, const json_t *result) {
  const json_t *timeline = json_object_get(result, "timeline");
  bool is_forbidden = field_is(result, "answer", "forbidden");
  explain_heading(out, result);
  if (is_forbidden)
    append_forbidden(out, result);
  if (timeline) {
    g_string_append(out, is_forbidden ? "\nThe legal run that agrees longest (> is what Node runs "
                                        "first, ! what came too soon):\n"
                                      : "\n");
    append_branch(&(Page){out, result, widest_callback(timeline)}, timeline, "");
  }
  if (timeline && is_forbidden && !json_object_get(timeline, "exit"))
    g_string_append(out, "   ...  the run goes on\n");
  append_paragraph(out, explain_caveats, result);
}
