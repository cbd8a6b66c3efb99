#include "harness/report/matrix.h"
#include "harness/cli/output.h"
#include "harness/report/comparisons.h"
#include "runner/error.h"

/* A misspelt last runtime should not cost the runs of all the others. */
static bool check_runtimes(GStrv commands, GError **error) {
  if (!commands)
    return fail(error, "matrix needs --runtime CMD, once for each runtime");
  for (; *commands; commands++) {
    g_autoptr(Runtime) runtime = runtime_new(*commands, error);
    if (!runtime)
      return false;
  }
  return true;
}

static Status run(const Options *options, GError **error) {
  if (!check_runtimes(options->runtimes, error))
    return STATUS_BAD_INPUT;
  json_auto_t *reports = json_array();
  GateSettings settings = options->gate;
  for (char **command = options->runtimes; *command; command++) {
    settings.runtime = *command;
    json_t *report = gate_run(&settings, options->suite, &options->selector, error);
    if (!report)
      return STATUS_BAD_INPUT;
    json_array_append_new(reports, report);
  }
  if (!matrix_check_cases(reports, error) || !comparisons_add(reports, &settings.oracle, error))
    return STATUS_BAD_INPUT;
  json_auto_t *matrix = matrix_new(reports, error);
  if (!matrix || !output_matrix(options, matrix, error))
    return STATUS_BAD_INPUT;
  for (size_t i = 0; i < json_array_size(reports); i++)
    if (!report_check_programs(json_array_get(reports, i), 1, error))
      return STATUS_BAD_INPUT;
  return matrix_status(matrix);
}

const Command command_matrix = {
    .name = "matrix",
    .arguments = "[PATH...]",
    .max_arguments = ANY_NUMBER,
    .summary = "Run the suite on several runtimes, and show where they differ",
    .details =
        "Give --runtime once for each. A row is shown if the verdicts or the outputs that\n"
        "were not allowed differ, if the releases allow different calm orders, or if that\n"
        "is undecided. The exit code is that of the worst runtime.\n\n"
        "Examples:\n"
        "  loopcheck matrix --runtime node --runtime bun --runtime 'deno run -A'\n"
        "  loopcheck matrix --runtime old/node --runtime node --format html --output m.html\n",
    .formats = MATRIX_FORMATS,
    .groups = OPTIONS_GATE,
    .may_repeat = OPTIONS_RUNTIME,
    .run = run,
};
