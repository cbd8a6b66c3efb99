#include "harness/cli/output.h"
#include "harness/cli/program.h"
#include "harness/text/describe.h"

static int exit_code;

static const GOptionEntry own_options[] = {
    {"exit", 0, 0, G_OPTION_ARG_INT, &exit_code, "The exit code that came with it (0)", "N"},
    G_OPTION_ENTRY_NULL,
};

static Status run(const Options *options, GError **error) {
  lc_release release;
  g_autoptr(Case) program = program_load(options, error);
  if (!program || !profile_for_output(options->gate.profile, &release, error))
    return STATUS_BAD_INPUT;
  json_auto_t *observation = observation_read(options, NULL, exit_code, error);
  json_auto_t *judgement =
      observation ? program_ask(options, program, &release, &QUESTION_JUDGE, observation, error)
                  : NULL;
  if (!judgement)
    return STATUS_BAD_INPUT;
  json_object_set_new(judgement, "exit", json_integer(exit_code));
  judgement_note_damage(judgement, observation);
  output_result(options, judgement, describe_judgement, error);
  return judgement_status(judgement);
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
               "  node --import ./a.mjs app.js x | loopcheck judge app.js --flags '--import "
               "./a.mjs' --args x\n"
               "  loopcheck judge app.js --exit 1 --node 22 < saved-output.txt\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_ORACLE | OPTIONS_MAX_OUTPUT,
    .own_options = own_options,
    .run = run,
};
