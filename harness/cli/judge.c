#include <stdio.h>
#include <unistd.h>

#include "harness/cli/output.h"
#include "harness/cli/program.h"
#include "harness/support/files.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "runner/error.h"
#include "runner/fields.h"

#define MAX_EXIT_CODE 255

static int exit_code;

static const GOptionEntry own_options[] = {
    {"exit", 0, 0, G_OPTION_ARG_INT, &exit_code, "The exit code that came with it (0)", "N"},
    G_OPTION_ENTRY_NULL,
};

static void describe(GString *out, const json_t *judgement) {
  append_field(out, judgement, "answer");
  describe_profile(g_string_append(out, " on "), json_object_get(judgement, "profile"));
  g_string_append(out, ": ");
  if (field_is(judgement, "answer", "allowed"))
    g_string_append_printf(
        out, "lag %d ms, %s%s", field_int(judgement, "lag_ms"),
        field_flag(judgement, "calm") ? "calm" : "not calm",
        field_flag(judgement, "reformatted") ? "; objects are not formatted as Node does" : "");
  else
    describe_divergence(out, judgement);
  g_string_append_c(out, '\n');
}

static json_t *read_observation(size_t max_mib, GError **error) {
  if (exit_code < 0 || exit_code > MAX_EXIT_CODE) {
    fail(error, "--exit %d: expected an exit code from 0 to %d", exit_code, MAX_EXIT_CODE);
    return NULL;
  }
  if (isatty(STDIN_FILENO))
    fputs("Reading the program's output; end it with Ctrl-D.\n", stderr);
  g_autoptr(GString) output = file_read(NULL, max_mib, error);
  if (!output)
    return NULL;
  json_t *observation = json_pack("{si}", "exit", exit_code);
  field_set_bytes(observation, "stdout", output->str, output->len);
  return observation;
}

static Status run(const Options *options, GError **error) {
  lc_release release;
  g_autoptr(Case) program = program_load(options, error);
  if (!program || !profile_for_output(options->gate.profile, &release, error))
    return STATUS_BAD_INPUT;
  json_auto_t *observation = read_observation(options->gate.max_output_mib, error);
  json_auto_t *judgement =
      observation ? program_ask(options, program, &release, &QUESTION_JUDGE, observation, error)
                  : NULL;
  if (!judgement)
    return STATUS_BAD_INPUT;
  json_object_set_new(judgement, "exit", json_integer(exit_code));
  output_result(options, judgement, describe, error);
  return field_is(judgement, "answer", "allowed")     ? STATUS_PASSED
         : field_is(judgement, "answer", "forbidden") ? STATUS_FAILED
                                                      : STATUS_UNDECIDED;
}

const Command command_judge = {
    .name = "judge",
    .arguments = "FILE",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Say whether the output on standard input is allowed, at any lag",
    .details = "Without --node, the profile is that of the `node` on PATH.\n\n"
               "Examples:\n"
               "  node app.js | loopcheck judge app.js\n"
               "  loopcheck judge app.js --exit 1 --node 22 < saved-output.txt\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_ORACLE | OPTIONS_MAX_OUTPUT,
    .own_options = own_options,
    .run = run,
};
