#include "harness/cli/output.h"
#include "harness/cli/program.h"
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

static void describe(GString *out, const json_t *result) {
  describe_profile(g_string_append(out, "From "), json_object_get(result, "from"));
  describe_profile(g_string_append(out, " to "), json_object_get(result, "to"));
  g_string_append_c(out, '\n');
  describe_changes(out, json_object_get(result, "removed"), "Removed", "- ");
  describe_changes(out, json_object_get(result, "added"), "Added", "+ ");
  g_string_append_printf(out, "\n%zu removed, %zu added; both allow ",
                         field_count(result, "removed"), field_count(result, "added"));
  describe_scope(out, result, field_int(result, "shared"));
  if (!field_flag(result, "complete"))
    append_field(g_string_append(out, "\nundecided: "), result, "reason");
  g_string_append_c(out, '\n');
}

/* An option that is given once holds for both sides. */
static const char *for_side(GStrv values, size_t side) {
  return values ? values[values[1] ? side : 0] : NULL;
}

static json_t *list_side(const Options *options, const Case *program, size_t side, lc_scope scope,
                         GError **error) {
  lc_release release;
  ProfileChoice choice = {for_side(options->nodes, side), for_side(options->libuvs, side)};
  if (!profile_for_listing(choice, &release, error))
    return NULL;
  json_auto_t *parameters = list_parameters(scope);
  return program_ask(options, program, &release, &QUESTION_LIST, parameters, error);
}

static char *key_of(const json_t *outcome) {
  g_autoptr(GString) output = field_bytes(outcome, "stdout");
  g_string_append_printf(output, " %d", field_int(outcome, "exit"));
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, output->str, output->len);
}

/* Splits the outcomes of `listing` by whether `other` has them. Only a complete listing can show
 * that it lacks one. */
static json_t *outcomes_only_in(const json_t *listing, const json_t *other, int *shared) {
  g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  size_t index;
  json_t *outcome;
  json_array_foreach(json_object_get(other, "outcomes"), index, outcome) {
    g_hash_table_add(keys, key_of(outcome));
  }
  json_t *only = json_array();
  *shared = 0;
  json_array_foreach(json_object_get(listing, "outcomes"), index, outcome) {
    g_autofree char *key = key_of(outcome);
    if (g_hash_table_contains(keys, key))
      ++*shared;
    else if (field_flag(other, "complete"))
      json_array_append(only, outcome);
  }
  return only;
}

static json_t *compare(const json_t *from, const json_t *to) {
  int shared;
  json_t *added = outcomes_only_in(to, from, &shared);
  json_t *removed = outcomes_only_in(from, to, &shared);
  const json_t *worse = field_flag(from, "complete") ? to : from;
  return json_pack("{sb sO* sO sO so so si}", "complete", field_flag(worse, "complete"), "reason",
                   json_object_get(worse, "reason"), "from", json_object_get(from, "profile"), "to",
                   json_object_get(to, "profile"), "added", added, "removed", removed, "shared",
                   shared);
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
  json_auto_t *from = program ? list_side(options, program, 0, scope, error) : NULL;
  json_auto_t *to = from ? list_side(options, program, 1, scope, error) : NULL;
  if (!to)
    return STATUS_BAD_INPUT;
  json_auto_t *result = compare(from, to);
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
