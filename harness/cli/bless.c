#include "harness/expected/bless.h"
#include "harness/cli/output.h"
#include "harness/support/text.h"
#include "runner/fields.h"

static gboolean check;

static const GOptionEntry own_options[] = {
    {"check", 0, 0, G_OPTION_ARG_NONE, &check, "Write nothing; fail if a file is out of date",
     NULL},
    G_OPTION_ENTRY_NULL,
};

static void describe_files(GString *out, const json_t *names, const char *verb) {
  for (size_t i = 0; i < json_array_size(names); i++) {
    append_text(g_string_append(out, verb), json_array_get(names, i));
    g_string_append_c(out, '\n');
  }
}

static void describe(GString *out, const json_t *result) {
  describe_files(out, json_object_get(result, "written"), "blessed ");
  describe_files(out, json_object_get(result, "removed"), "removed ");
  size_t index;
  const json_t *problem;
  json_array_foreach(json_object_get(result, "problems"), index, problem) {
    append_field(out, problem, "case");
    append_field(g_string_append(out, ": "), problem, "problem");
    g_string_append_c(out, '\n');
  }
  int cases = field_int(result, "cases");
  size_t problems = field_count(result, "problems");
  g_string_append_printf(out, "%d case%s checked, %zu problem%s\n", cases, plural(cases), problems,
                         plural(problems));
}

static Status status_of(const json_t *problems) {
  for (size_t i = 0; i < json_array_size(problems); i++)
    if (!field_flag(json_array_get(problems, i), "undecided"))
      return STATUS_FAILED;
  return json_array_size(problems) ? STATUS_UNDECIDED : STATUS_PASSED;
}

static Status run(const Options *options, GError **error) {
  BlessSettings settings = {check, options->gate.oracle, options->gate.jobs};
  json_auto_t *result = bless(options->suite, &options->selector, &settings, error);
  if (!result || !output_result(options, result, describe, error))
    return STATUS_BAD_INPUT;
  return status_of(json_object_get(result, "problems"));
}

const Command command_bless = {
    .name = "bless",
    .arguments = "[PATH...]",
    .max_arguments = ANY_NUMBER,
    .summary = "Check cases against the oracle, and rewrite expected/allowed",
    .details =
        "On every release in a case's range, the oracle must bear out the header's claims\n"
        "and needs, and the case must forbid something. Otherwise its file is left alone.\n\n"
        "Examples:\n"
        "  loopcheck bless cases/timers/my-new-case.cjs\n"
        "  loopcheck bless --check\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_CASES | OPTIONS_JOBS | OPTIONS_LIMITS,
    .own_options = own_options,
    .run = run,
};
