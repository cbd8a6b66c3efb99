#include "harness/report/differences.h"

#include "harness/report/matrix.h"
#include "harness/verdicts/entry.h"
#include "runner/fields.h"

typedef struct {
  const json_t *report;
  const json_t *entry;
} Cell;

static Cell cell_at(const json_t *matrix, size_t row, size_t column) {
  return (Cell){matrix_report(matrix, column), matrix_entry(matrix, row, column)};
}

/* Columns that conform */

bool entry_conforms(const json_t *entry) {
  return field_is(entry, "verdict", "agreement") || field_is(entry, "verdict", "variance");
}

static int calm_lag_of(const json_t *report) {
  return field_int(json_object_get(report, "settings"), "calm_lag_ms");
}

static bool same_profile_and_setup(const json_t *a, const json_t *b) {
  const json_t *setup = json_object_get(a, "setup");
  return json_equal(json_object_get(a, "profile"), json_object_get(b, "profile")) &&
         (setup ? json_equal(setup, json_object_get(b, "setup")) : !json_object_get(b, "setup"));
}

bool reports_share_model(const json_t *a, const json_t *b) {
  return same_profile_and_setup(a, b) && calm_lag_of(a) == calm_lag_of(b);
}

json_t *entry_calm_outcomes(const json_t *entry) {
  json_t *listed = json_object_get(entry, "allowed");
  json_t *outcomes = json_array();
  /* With allowances of its own, an entry's runs count as calm where listed outcomes would not. */
  bool runs_count = !field_flag(entry, "allowed_complete") && !entry_has_wider_calm(entry);
  size_t index;
  const json_t *run;
  json_array_foreach(json_object_get(entry, "observed"), index, run) {
    if (runs_count && field_is(run, "answer", "allowed") && field_flag(run, "calm") &&
        !field_flag(run, "reformatted") && !find_outcome(listed, run))
      json_array_append(outcomes, (json_t *)run);
  }
  json_array_extend(outcomes, listed);
  return outcomes;
}

/* What comparisons_add() found for one cell against another's profile, or NULL. */
static const json_t *comparison_of(Cell cell, Cell other) {
  size_t index;
  const json_t *comparison;
  json_array_foreach(json_object_get(cell.entry, "comparisons"), index, comparison) {
    if (same_profile_and_setup(comparison, other.report) &&
        calm_lag_of(cell.report) == calm_lag_of(other.report))
      return comparison;
  }
  return NULL;
}

static json_t *allowed_only_in(Cell cell, Cell other) {
  const json_t *comparison = comparison_of(cell, other);
  json_t *only = json_array();
  if (comparison) {
    json_array_extend(only, json_object_get(comparison, "only_here"));
  } else if (field_flag(other.entry, "allowed_complete")) {
    json_auto_t *calm = entry_calm_outcomes(cell.entry);
    for (size_t i = 0; i < json_array_size(calm); i++)
      if (!find_outcome(json_object_get(other.entry, "allowed"), json_array_get(calm, i)))
        json_array_append(only, json_array_get(calm, i));
  }
  return only;
}

/* Why the two may differ in more than allowed_only_in() shows, or NULL. */
static const char *doubt_between(Cell a, Cell b) {
  const json_t *comparison = comparison_of(a, b) ? comparison_of(a, b) : comparison_of(b, a);
  if (comparison)
    return field_text(comparison, "reason");
  if (reports_share_model(a.report, b.report) ||
      (field_flag(a.entry, "allowed_complete") && field_flag(b.entry, "allowed_complete")))
    return NULL;
  return "the saved reports list only some of the calm outcomes (use `loopcheck matrix`)";
}

/* Columns that do not */

/* Which of the allowed outputs a runtime gave is a matter of chance, and so is what a run had
 * printed when it was stopped. Neither counts. */
static json_t *printed_only_in(Cell cell, Cell other) {
  const json_t *others = json_object_get(other.entry, "observed");
  json_t *only = json_array();
  size_t index;
  json_t *run;
  json_array_foreach(json_object_get(cell.entry, "observed"), index, run) {
    if (field_is(run, "ended", "exit") && !field_is(run, "answer", "allowed") &&
        json_array_size(others) > 0 && !find_outcome(others, run))
      json_array_append(only, run);
  }
  return only;
}

/* Any two columns */

static bool both_conform(Cell a, Cell b) {
  return entry_conforms(a.entry) && entry_conforms(b.entry);
}

static bool is_undecided(Cell cell) {
  return field_is(cell.entry, "verdict", "undecided");
}

/* Agreement against variance proves nothing, since a listing may have been cut short. Nor does
 * either against undecided. */
static bool verdicts_differ(Cell a, Cell b) {
  bool neither_fails =
      (entry_conforms(a.entry) || is_undecided(a)) && (entry_conforms(b.entry) || is_undecided(b));
  return !neither_fails && !field_is(a.entry, "verdict", field_text(b.entry, "verdict"));
}

static json_t *only_in(Cell cell, Cell other) {
  if (both_conform(cell, other))
    return allowed_only_in(cell, other);
  return verdicts_differ(cell, other) ? json_array() : printed_only_in(cell, other);
}

Match matrix_match(const json_t *matrix, size_t row, size_t column, size_t other) {
  Cell a = cell_at(matrix, row, column);
  Cell b = cell_at(matrix, row, other);
  if (field_is(a.entry, "gate", "skip") || field_is(b.entry, "gate", "skip"))
    return MATCH_SAME;
  if (verdicts_differ(a, b))
    return MATCH_DIFFERENT;
  json_auto_t *only_a = only_in(a, b);
  json_auto_t *only_b = only_in(b, a);
  if (json_array_size(only_a) || json_array_size(only_b))
    return MATCH_DIFFERENT;
  bool in_doubt =
      both_conform(a, b) ? doubt_between(a, b) != NULL : is_undecided(a) || is_undecided(b);
  return in_doubt ? MATCH_UNDECIDED : MATCH_SAME;
}

/* Rows */

Match matrix_row_match(const json_t *matrix, size_t row) {
  Match greatest = MATCH_SAME;
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    for (size_t other = 0; other < column; other++) {
      Match match = matrix_match(matrix, row, column, other);
      greatest = MAX(greatest, match);
    }
  }
  return greatest;
}

void matrix_add_own_outcomes(json_t *outcomes, const json_t *matrix, size_t row, size_t column) {
  for (size_t other = 0; other < matrix_columns(matrix); other++) {
    json_auto_t *own = only_in(cell_at(matrix, row, column), cell_at(matrix, row, other));
    for (size_t i = 0; i < json_array_size(own); i++)
      if (!find_outcome(outcomes, json_array_get(own, i)))
        json_array_append(outcomes, json_array_get(own, i));
  }
}

const char *matrix_row_doubt(const json_t *matrix, size_t row) {
  for (size_t column = 0; column < matrix_columns(matrix); column++) {
    for (size_t other = 0; other < column; other++) {
      Cell a = cell_at(matrix, row, column);
      Cell b = cell_at(matrix, row, other);
      if (both_conform(a, b) && doubt_between(a, b))
        return doubt_between(a, b);
    }
  }
  return NULL;
}

/* The first group, counted from 1, that holds no earlier column from which this one differs. */
static int group_for(const json_t *matrix, size_t row, size_t column, const int *groups) {
  for (int group = 1;; group++) {
    bool fits = true;
    for (size_t other = 0; fits && other < column; other++)
      fits = groups[other] != group || matrix_match(matrix, row, column, other) != MATCH_DIFFERENT;
    if (fits)
      return group;
  }
}

char matrix_letter(const json_t *matrix, size_t row, size_t column) {
  int *groups = g_new0(int, matrix_columns(matrix));
  bool several = false;
  for (size_t each = 0; each < matrix_columns(matrix); each++) {
    if (entry_conforms(matrix_entry(matrix, row, each)))
      groups[each] = group_for(matrix, row, each, groups);
    several |= groups[each] > 1;
  }
  int group = several ? groups[column] : 0;
  g_free(groups);
  return group ? 'A' + (group - 1) % 26 : ' ';
}
