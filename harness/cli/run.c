#include "harness/baseline/baseline.h"
#include "harness/cli/output.h"

static gboolean fail_fast;
static char *baseline;

static const GOptionEntry own_options[] = {
    {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &fail_fast, "Stop at the first failure", NULL},
    {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline, "Known failures, and their profile",
     "FILE"},
    G_OPTION_ENTRY_NULL,
};

static Status run(const Options *options, GError **error) {
  GateSettings settings = options->gate;
  settings.fail_fast = fail_fast;
  json_auto_t *report =
      baseline ? baseline_run(baseline, settings, options->suite, &options->selector, error)
               : gate_run(&settings, options->suite, &options->selector, error);
  if (!report || !output_report(options, report, error))
    return STATUS_BAD_INPUT;
  return report_status(report);
}

const Command command_run = {
    .name = "run",
    .arguments = "[PATH...]",
    .max_arguments = ANY_NUMBER,
    .summary = "Run cases on a runtime and on the oracle, and give verdicts",
    .details = "A PATH is a program, a directory of them, or a case or area of the suite.\n"
               "Without one, the whole suite runs.\n\n"
               "Examples:\n"
               "  loopcheck run\n"
               "  loopcheck run --runtime 'deno run -A' --level ecmascript,documented\n"
               "  loopcheck run --runtime bun --baseline bun.json\n"
               "  loopcheck run timers --repeat 50\n"
               "  loopcheck run app.js --format json --output report.json\n",
    .formats = REPORT_FORMATS,
    .groups = OPTIONS_GATE,
    .own_options = own_options,
    .run = run,
};
