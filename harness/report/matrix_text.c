#include "harness/report/matrix.h"

#include <string.h>

#include "harness/report/comparisons.h"
#include "harness/report/differences.h"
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

/* `lead` begins each line. Unless `is_all`, there may be more outcomes than these. */
static void append_outcomes(GString *out, const char *lead, const json_t *outcomes, bool is_all) {
  size_t count = json_array_size(outcomes);
  for (size_t i = 0; i < MIN(count, MAX_OUTCOMES_SHOWN); i++) {
    describe_outcome(g_string_append(out, lead), json_array_get(outcomes, i), 0);
    g_string_append_c(out, '\n');
  }
  if (count > MAX_OUTCOMES_SHOWN)
    g_string_append_printf(out, "%s%s%zu more\n", lead, is_all ? "" : "at least ",
                           count - MAX_OUTCOMES_SHOWN);
}

/* Says nothing unless `column` is the first with its letter. */
static void describe_letter(GString *out, const json_t *matrix, size_t row, size_t column,
                            const char *indent) {
  char letter = matrix_letter(matrix, row, column);
  json_auto_t *own = json_array();
  for (size_t member = 0; member < matrix_columns(matrix); member++) {
    if (matrix_letter(matrix, row, member) != letter)
      continue;
    if (member < column)
      return;
    matrix_add_own_outcomes(own, matrix, row, member);
  }
  g_autofree char *lead = g_strdup_printf("%s%c allows ", indent, letter);
  bool is_all = json_array_size(own) < COMPARISON_MAX_OUTCOMES && !matrix_row_doubt(matrix, row);
  append_outcomes(out, lead, own, is_all);
}

static void describe_failing_column(GString *out, const json_t *matrix, size_t row, size_t column,
                                    const char *indent) {
  g_autoptr(GString) lead = g_string_new(indent);
  describe_column(lead, matrix, column);
  g_string_append_printf(out, "%s: ", lead->str);
  describe_cause(out, matrix_entry(matrix, row, column));
  g_string_append_c(out, '\n');
  json_auto_t *own = json_array();
  matrix_add_own_outcomes(own, matrix, row, column);
  append_outcomes(out, g_string_append(lead, " printed ")->str, own, true);
}

void describe_matrix_row(GString *out, const json_t *matrix, size_t row, const char *indent) {
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    const json_t *entry = matrix_entry(matrix, row, column);
    if (matrix_letter(matrix, row, column) != ' ')
      describe_letter(out, matrix, row, column, indent);
    else if (!entry_conforms(entry) && !field_is(entry, "gate", "skip"))
      describe_failing_column(out, matrix, row, column, indent);
  }
  const char *doubt = matrix_row_doubt(matrix, row);
  if (doubt) {
    g_string_append_printf(out, "%snot every order was compared: ", indent);
    append_visible(out, doubt, strlen(doubt));
    g_string_append_c(out, '\n');
  }
}

static void append_row(GString *out, const json_t *matrix, size_t row) {
  g_string_append(out, "  ");
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    const json_t *entry = matrix_entry(matrix, row, column);
    g_autofree char *cell =
        g_strdup_printf("%s %c", field_text(entry, "verdict"), matrix_letter(matrix, row, column));
    g_string_append_printf(out, "%-*s", column_width(matrix, column), cell);
  }
  append_field(out, matrix_entry(matrix, row, 0), "name");
  describe_matrix_row(g_string_append_c(out, '\n'), matrix, row, UNDER_ROW);
}

static void append_group(GString *out, const json_t *matrix, const json_t *group) {
  g_autoptr(GString) rows = g_string_new(NULL);
  size_t index;
  const json_t *row;
  json_array_foreach(json_object_get(group, "rows"), index, row) {
    if (matrix_row_match(matrix, json_integer_value(row)) != MATCH_SAME)
      append_row(rows, matrix, json_integer_value(row));
  }
  if (rows->len == 0)
    return;
  append_head(out, matrix, json_object_get(group, "rule"));
  g_string_append_printf(out, "%s\n", rows->str);
}

void describe_matrix_totals(GString *out, const json_t *matrix) {
  size_t undecided = field_count(matrix, "undecided");
  size_t compared = matrix_rows(matrix) - undecided;
  if (undecided > 0 && compared == 0) {
    g_string_append_printf(out, "%zu case%s could not be compared", undecided, plural(undecided));
    return;
  }
  g_string_append_printf(out, "Differences in %zu of %zu case%s",
                         field_count(matrix, "differences"), compared, plural(compared));
  if (undecided > 0)
    g_string_append_printf(out, "; %zu more could not be compared", undecided);
}

void text_matrix_summary(GString *out, const json_t *matrix) {
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    const json_t *report = matrix_report(matrix, column);
    describe_run(out, report);
    text_summary(g_string_append(out, "\n  "), report, false);
  }
  describe_matrix_totals(out, matrix);
  g_string_append_c(out, '\n');
}

static bool has_letters(const json_t *matrix) {
  for (size_t row = 0; row < matrix_rows(matrix); row++)
    for (size_t column = 0; column < matrix_columns(matrix); column++)
      if (matrix_letter(matrix, row, column) != ' ')
        return true;
  return false;
}

void text_matrix(GString *out, const json_t *matrix) {
  json_auto_t *groups = matrix_rows_by_rule(matrix, true);
  for (size_t i = 0; i < json_array_size(groups); i++)
    append_group(out, matrix, json_array_get(groups, i));
  if (has_letters(matrix))
    g_string_append(out,
                    "Letters compare calm orders. After a stall, a release may allow more.\n\n");
  text_matrix_summary(out, matrix);
}
