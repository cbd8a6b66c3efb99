#include "harness/report/matrix.h"

#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "harness/text/report.h"
#include "runner/fields.h"

#define CELL_WIDTH 13
#define UNDER_ROW "      "
#define MAX_OUTCOMES_SHOWN 3

static void describe_column(GString *out, const json_t *matrix, size_t column) {
  describe_runtime(out, json_object_get(matrix_report(matrix, column), "runtime"));
}

static int column_width(const json_t *matrix, size_t column) {
  g_autoptr(GString) label = g_string_new(NULL);
  describe_column(label, matrix, column);
  return MAX((int)label->len + 2, CELL_WIDTH);
}

static void append_head(GString *out, const json_t *matrix, const json_t *rule) {
  if (rule) {
    append_field(g_string_append(out, "Rule "), rule, "id");
    append_field(g_string_append(out, " ("), rule, "level");
    append_field(g_string_append(out, ")\n  "), rule, "sentence");
  } else {
    g_string_append(out, "Programs without a rule");
  }
  g_string_append(out, "\n\n  ");
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    g_autoptr(GString) label = g_string_new(NULL);
    describe_column(label, matrix, column);
    g_string_append_printf(out, "%-*s", column_width(matrix, column), label->str);
  }
  g_string_append(out, "case\n");
}

static bool is_allowed_by_all(const json_t *matrix, size_t row, const json_t *outcome) {
  for (size_t column = 0; column < matrix_columns(matrix); column++)
    if (matrix_first_alike(matrix, row, column) >= 0 &&
        !find_outcome(json_object_get(matrix_entry(matrix, row, column), "allowed"), outcome))
      return false;
  return true;
}

static void append_own_outcomes(GString *out, const json_t *matrix, size_t row, size_t column) {
  char letter = matrix_letter(matrix, row, column);
  size_t own = 0;
  size_t index;
  const json_t *outcome;
  json_array_foreach(json_object_get(matrix_entry(matrix, row, column), "allowed"), index,
                     outcome) {
    if (is_allowed_by_all(matrix, row, outcome) || own++ >= MAX_OUTCOMES_SHOWN)
      continue;
    g_string_append_printf(out, UNDER_ROW "%c allows ", letter);
    describe_outcome(out, outcome, 0);
    g_string_append_c(out, '\n');
  }
  if (own > MAX_OUTCOMES_SHOWN)
    g_string_append_printf(out, UNDER_ROW "%c allows %zu more\n", letter, own - MAX_OUTCOMES_SHOWN);
}

static void append_row(GString *out, const json_t *matrix, size_t row) {
  g_autoptr(GString) notes = g_string_new(NULL);
  g_string_append(out, "  ");
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    const json_t *entry = matrix_entry(matrix, row, column);
    g_autofree char *cell =
        g_strdup_printf("%s %c", field_text(entry, "verdict"), matrix_letter(matrix, row, column));
    g_string_append_printf(out, "%-*s", column_width(matrix, column), cell);
    int first = matrix_first_alike(matrix, row, column);
    if (first == (int)column) {
      append_own_outcomes(notes, matrix, row, column);
    } else if (first < 0 && !field_is(entry, "gate", "skip")) {
      describe_column(g_string_append(notes, UNDER_ROW), matrix, column);
      describe_cause(g_string_append(notes, ": "), entry);
      g_string_append_c(notes, '\n');
    }
  }
  append_field(out, matrix_entry(matrix, row, 0), "name");
  g_string_append_printf(out, "\n%s", notes->str);
}

static void append_group(GString *out, const json_t *matrix, const json_t *group) {
  g_autoptr(GString) rows = g_string_new(NULL);
  size_t index;
  const json_t *row;
  json_array_foreach(json_object_get(group, "rows"), index, row) {
    if (matrix_row_differs(matrix, json_integer_value(row)))
      append_row(rows, matrix, json_integer_value(row));
  }
  if (rows->len == 0)
    return;
  append_head(out, matrix, json_object_get(group, "rule"));
  g_string_append_printf(out, "%s\n", rows->str);
}

void text_matrix_summary(GString *out, const json_t *matrix) {
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    const json_t *report = matrix_report(matrix, column);
    describe_run(out, report);
    text_summary(g_string_append(out, "\n  "), report, false);
  }
  size_t rows = matrix_rows(matrix);
  g_string_append_printf(out, "Differences in %zu of %zu case%s\n",
                         field_count(matrix, "differences"), rows, plural(rows));
}

void text_matrix(GString *out, const json_t *matrix) {
  json_auto_t *groups = matrix_rows_by_rule(matrix, true);
  for (size_t i = 0; i < json_array_size(groups); i++)
    append_group(out, matrix, json_array_get(groups, i));
  text_matrix_summary(out, matrix);
}
