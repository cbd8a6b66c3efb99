#include "harness/cli/output.h"
#include "harness/cli/program.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "runner/fields.h"

/* Less than this is lost in the time that Node takes to start. */
#define SHORTEST_DURATION_SHOWN_MS 20

static char *max_lag;

static const GOptionEntry own_options[] = {MAX_LAG_OPTION(&max_lag), G_OPTION_ENTRY_NULL};

static void describe(GString *out, const json_t *listing) {
  bool complete = field_flag(listing, "complete");
  describe_scope(g_string_append(out, complete ? "" : "Found so far: "), listing,
                 field_count(listing, "outcomes"));
  describe_profile(g_string_append(out, " on "), json_object_get(listing, "profile"));
  describe_setup(out, json_object_get(listing, "setup"));
  g_string_append_c(out, '\n');
  size_t index;
  const json_t *outcome;
  json_array_foreach(json_object_get(listing, "outcomes"), index, outcome) {
    g_string_append_printf(out, "\nOutcome %zu: lag %d ms%s, ", index + 1,
                           field_int(outcome, "lag_ms"),
                           field_flag(outcome, "calm") ? "" : ", not calm");
    if (field_int(outcome, "duration_ms") >= SHORTEST_DURATION_SHOWN_MS)
      g_string_append_printf(out, "takes at least %d ms, ", field_int(outcome, "duration_ms"));
    g_string_append_printf(out, "exit code %d\n", field_int(outcome, "exit"));
    describe_output(out, outcome, "  ");
  }
  if (!complete) {
    append_field(g_string_append(out, "\nundecided: "), listing, "reason");
    g_string_append_c(out, '\n');
  }
}

static Status run(const Options *options, GError **error) {
  lc_scope scope;
  lc_release release;
  g_autoptr(Case) program = program_load(options, error);
  if (!program || !scope_from_max_lag(max_lag, &scope, error) ||
      !profile_for_listing(options->gate.profile, &release, error))
    return STATUS_BAD_INPUT;
  json_auto_t *parameters = list_parameters(scope);
  json_auto_t *listing = program_ask(options, program, &release, &QUESTION_LIST, parameters, error);
  if (!listing)
    return STATUS_BAD_INPUT;
  result_set_scope(listing, scope, options);
  output_result(options, listing, describe, error);
  return field_flag(listing, "complete") ? STATUS_PASSED : STATUS_UNDECIDED;
}

const Command command_oracle = {
    .name = "oracle",
    .arguments = "FILE",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "List every output that Node.js may give for a program",
    .details = "The program runs on no runtime. An outcome's lag is the least time for which the\n"
               "process must be stalled to give it.\n\n"
               "Examples:\n"
               "  loopcheck oracle app.js\n"
               "  loopcheck oracle app.js --max-lag none --node 20.2.0\n"
               "  loopcheck oracle app.js --format json\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_ORACLE,
    .own_options = own_options,
    .run = run,
};
