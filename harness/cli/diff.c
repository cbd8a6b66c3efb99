#include "harness/cli/output.h"
#include "harness/cli/program.h"
#include "harness/report/changes.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "runner/error.h"
#include "runner/fields.h"

static char *max_lag;

static const GOptionEntry own_options[] = {MAX_LAG_OPTION(&max_lag), G_OPTION_ENTRY_NULL};

static void describe_changes(GString *out, const json_t *outcomes, const char *verb,
                             const char *mark) {
  size_t index;
  const json_t *outcome;
  json_array_foreach(outcomes, index, outcome) {
    g_string_append_printf(out, "\n%s: lag %d ms, exit code %d\n", verb,
                           field_int(outcome, "lag_ms"), field_int(outcome, "exit"));
    describe_output(out, outcome, mark);
  }
}

/* Each count is only a lower bound, so one of zero would say nothing. */
static void describe_partial_counts(GString *out, const json_t *result) {
  size_t removed = field_count(result, "removed");
  size_t added = field_count(result, "added");
  if (removed)
    g_string_append_printf(out, "At least %zu removed\n", removed);
  if (added)
    g_string_append_printf(out, "At least %zu added\n", added);
  if (field_int(result, "shared")) {
    describe_scope(g_string_append(out, "Both allow at least "), result,
                   field_int(result, "shared"));
    g_string_append_c(out, '\n');
  }
  append_field(g_string_append(out, "undecided: "), result, "reason");
  g_string_append_printf(out, "\nIt is not known whether any %soutcome is removed or added.",
                         removed || added ? "other " : "");
}

static void describe(GString *out, const json_t *result) {
  describe_profile(g_string_append(out, "From "), json_object_get(result, "from"));
  describe_profile(g_string_append(out, " to "), json_object_get(result, "to"));
  g_string_append_c(out, '\n');
  describe_changes(out, json_object_get(result, "removed"), "Removed", "- ");
  describe_changes(out, json_object_get(result, "added"), "Added", "+ ");
  g_string_append_c(out, '\n');
  if (field_flag(result, "complete")) {
    g_string_append_printf(out, "%zu removed, %zu added; both allow ",
                           field_count(result, "removed"), field_count(result, "added"));
    describe_scope(out, result, field_int(result, "shared"));
  } else {
    describe_partial_counts(out, result);
  }
  g_string_append_c(out, '\n');
}

/* An option that is given once holds for both sides. */
static const char *for_side(GStrv values, size_t side) {
  return values ? values[values[1] ? side : 0] : NULL;
}

static bool list_side(Side *side, size_t index, const Options *options, const Case *program,
                      lc_scope scope, GError **error) {
  ProfileChoice choice = {for_side(options->nodes, index), for_side(options->libuvs, index)};
  if (!profile_for_listing(choice, &side->release, error))
    return false;
  side->oracle = program_oracle(options, program, error);
  return side->oracle && side_list(side, scope, error);
}

static json_t *compare(const Side *from, const Side *to) {
  int shared;
  json_t *added = side_only_outcomes(to, from, NULL);
  json_t *removed = side_only_outcomes(from, to, &shared);
  json_t *doubt = sides_doubt(from, to);
  return json_pack("{sb sO* so so so so si}", "complete", !doubt, "reason", doubt, "from",
                   profile_to_json(&from->release), "to", profile_to_json(&to->release), "added",
                   added, "removed", removed, "shared", shared);
}

static bool names_two_profiles(const Options *options, GError **error) {
  guint nodes = options->nodes ? g_strv_length(options->nodes) : 0;
  guint libuvs = options->libuvs ? g_strv_length(options->libuvs) : 0;
  return MAX(nodes, libuvs) == 2 ||
         fail(error, "diff compares two profiles: give --node twice, or --libuv twice");
}

static Status run(const Options *options, GError **error) {
  lc_scope scope;
  if (!names_two_profiles(options, error) || !scope_from_max_lag(max_lag, &scope, error))
    return STATUS_BAD_INPUT;
  g_autoptr(Case) program = program_load(options, error);
  if (!program || !case_check_rules(program, options->suite, error))
    return STATUS_BAD_INPUT;
  g_auto(Side) from = {0};
  g_auto(Side) to = {0};
  if (!list_side(&from, 0, options, program, scope, error) ||
      !list_side(&to, 1, options, program, scope, error))
    return STATUS_BAD_INPUT;
  json_auto_t *result = compare(&from, &to);
  result_set_scope(result, scope, options);
  output_result(options, result, describe, error);
  if (field_count(result, "added") || field_count(result, "removed"))
    return STATUS_FAILED;
  return field_flag(result, "complete") ? STATUS_PASSED : STATUS_UNDECIDED;
}

const Command command_diff = {
    .name = "diff",
    .arguments = "FILE",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Show the outcomes that an upgrade adds and removes",
    .details = "Neither release need be installed. The exit code is 1 if there are any.\n\n"
               "Examples:\n"
               "  loopcheck diff app.js --node 22 --node 26\n"
               "  loopcheck diff app.js --node 18 --libuv 1.44.2 --libuv 1.48.0 --max-lag none\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_ORACLE,
    .may_repeat = OPTIONS_PROFILE,
    .own_options = own_options,
    .run = run,
};
