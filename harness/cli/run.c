#include "harness/baseline/baseline.h"
#include "harness/cli/output.h"
#include "harness/shake/shake.h"
#include "runner/error.h"

#define DEFAULT_SHAKE_RUNS 60

static gboolean fail_fast;
static char *baseline;
static gboolean shaken;
static int seed = 1;
static int shake_runs = DEFAULT_SHAKE_RUNS;

static const GOptionEntry own_options[] = {
    {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &fail_fast, "Stop at the first failure", NULL},
    {"baseline", 0, 0, G_OPTION_ARG_FILENAME, &baseline, "Known failures, and their profile",
     "FILE"},
    {"shake", 0, 0, G_OPTION_ARG_NONE, &shaken,
     "Perturb the runtime's clock and threads, to bring out rare orders", NULL},
    {"seed", 0, 0, G_OPTION_ARG_INT, &seed, "For --shake (1)", "N"},
    {"shake-runs", 0, 0, G_OPTION_ARG_INT, &shake_runs,
     "Give up a case after N shaken runs with no new order (" G_STRINGIFY(DEFAULT_SHAKE_RUNS) ")",
     "N"},
    G_OPTION_ENTRY_NULL,
};

/* `words` is the caller's, to keep for as long as the settings. */
static Shake *start_shaking(GateSettings *settings, char **words, GError **error) {
  if (shake_runs < 0) {
    fail(error, "--shake-runs '%d': expected a whole number from 0", shake_runs);
    return NULL;
  }
  Shake *shake = shake_new(&(ShakeSettings){seed, settings->repeat, shake_runs}, error);
  if (!shake)
    return NULL;
  settings->shaker = shake_hooks(shake);
  *words = g_strdup_printf("%s --shake --seed %d --shake-runs %d", settings->reproduce_words, seed,
                           shake_runs);
  settings->reproduce_words = g_strchug(*words);
  return shake;
}

static Status run(const Options *options, GError **error) {
  GateSettings settings = options->gate;
  settings.fail_fast = fail_fast;
  if (g_str_equal(options->format, "text")) /* It gives a known failure one line. */
    settings.explained = EXPLAIN_UNEXCUSED;
  g_autofree char *shake_words = NULL;
  g_autoptr(Shake) shake = shaken ? start_shaking(&settings, &shake_words, error) : NULL;
  if (shaken && !shake)
    return STATUS_BAD_INPUT;
  json_auto_t *report =
      baseline ? baseline_run(baseline, settings, options->suite, &options->selector, error)
               : gate_run(&settings, options->suite, &options->selector, error);
  if (!report || !output_report(options, report, error) || !report_check_programs(report, 1, error))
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
               "  loopcheck run timers --shake\n"
               "  loopcheck run app.js --format json --output report.json\n",
    .formats = REPORT_FORMATS,
    .groups = OPTIONS_GATE,
    .own_options = own_options,
    .run = run,
};
