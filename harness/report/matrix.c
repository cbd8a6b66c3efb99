#include "harness/report/matrix.h"

#include "harness/report/differences.h"
#include "harness/verdicts/gate.h"
#include "runner/error.h"
#include "runner/fields.h"

bool matrix_check_cases(const json_t *reports, GError **error) {
  const json_t *first = json_array_get(reports, 0);
  size_t index;
  const json_t *report;
  json_array_foreach(reports, index, report) {
    if (!json_equal(json_object_get(first, "selection"), json_object_get(report, "selection")))
      return fail(error, "the reports on '%s' and '%s' do not match in their selection of cases",
                  field_text(json_object_get(first, "runtime"), "command"),
                  field_text(json_object_get(report, "runtime"), "command"));
  }
  return true;
}

json_t *matrix_new(json_t *reports, GError **error) {
  if (!matrix_check_cases(reports, error))
    return NULL;
  json_t *differences = json_array();
  json_t *undecided = json_array();
  json_t *matrix = json_pack("{si so so sO}", "format", REPORT_FORMAT, "differences", differences,
                             "undecided", undecided, "reports", reports);
  for (size_t row = 0; row < matrix_rows(matrix); row++) {
    Match match = matrix_row_match(matrix, row);
    if (match != MATCH_SAME)
      json_array_append(match == MATCH_DIFFERENT ? differences : undecided,
                        json_object_get(matrix_entry(matrix, row, 0), "name"));
  }
  return matrix;
}

Status matrix_status(const json_t *matrix) {
  Status worst = STATUS_PASSED;
  for (size_t column = 0; column < matrix_columns(matrix) && worst != STATUS_FAILED; column++) {
    Status status = report_status(matrix_report(matrix, column));
    worst = status == STATUS_PASSED ? worst : status;
  }
  return worst;
}

size_t matrix_rows(const json_t *matrix) {
  return field_count(matrix_report(matrix, 0), "cases");
}

size_t matrix_columns(const json_t *matrix) {
  return field_count(matrix, "reports");
}

const json_t *matrix_report(const json_t *matrix, size_t column) {
  return json_array_get(json_object_get(matrix, "reports"), column);
}

const json_t *matrix_entry(const json_t *matrix, size_t row, size_t column) {
  return json_array_get(json_object_get(matrix_report(matrix, column), "cases"), row);
}

/* Grouping */

static bool add_row(const json_t *group, size_t row) {
  return group &&
         json_array_append_new(json_object_get(group, "rows"), json_integer((json_int_t)row)) == 0;
}

json_t *matrix_rows_by_rule(const json_t *matrix, bool first_only) {
  json_t *groups = json_array();
  json_auto_t *by_id = json_object();
  size_t index;
  json_t *rule;
  json_array_foreach(json_object_get(matrix_report(matrix, 0), "rules"), index, rule) {
    json_t *group = json_pack("{sO s[]}", "rule", rule, "rows");
    json_object_set(by_id, field_text(rule, "id"), group);
    json_array_append_new(groups, group);
  }
  json_t *without_rule = json_pack("{s[]}", "rows");
  json_array_append_new(groups, without_rule);

  for (size_t row = 0; row < matrix_rows(matrix); row++) {
    const json_t *ids = json_object_get(matrix_entry(matrix, row, 0), "rules");
    bool placed = false;
    for (size_t i = 0; i < json_array_size(ids) && !(placed && first_only); i++)
      placed |= add_row(json_object_get(by_id, json_string_value(json_array_get(ids, i))), row);
    if (!placed)
      add_row(without_rule, row);
  }
  return groups;
}
