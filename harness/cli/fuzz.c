#include "harness/cli/output.h"
#include "harness/fuzz/campaign.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "runner/error.h"
#include "runner/fields.h"

#define DEFAULT_COUNT 100
#define DEFAULT_SIZE 12
#define DEFAULT_FINDINGS "loopcheck-findings"
#define MAX_SIZE 500
#define MAX_BUDGET_SECONDS 1e7
#define NOT_GIVEN G_MININT

static Campaign campaign = {.recipe = {.seed = 1, .size = DEFAULT_SIZE}, .count = NOT_GIVEN};
static char *findings;
static char *destination;
static gboolean fail_fast;
static gboolean shaken;

static const GOptionEntry own_options[] = {
    {"seed", 0, 0, G_OPTION_ARG_INT, &campaign.recipe.seed, "Which programs (1)", "N"},
    {"count", 0, 0, G_OPTION_ARG_INT, &campaign.count,
     "How many, in all shards together (" G_STRINGIFY(DEFAULT_COUNT) ", or as time allows)", "N"},
    {"size", 0, 0, G_OPTION_ARG_INT, &campaign.recipe.size,
     "The most statements in a program (" G_STRINGIFY(DEFAULT_SIZE) ")", "N"},
    {"area", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &campaign.recipe.areas,
     "Besides ticks and microtasks, only this area; may be repeated", "AREA"},
    {"time-budget", 0, 0, G_OPTION_ARG_DOUBLE, &campaign.seconds, "Start no more work after this",
     "SECONDS"},
    {"findings", 0, 0, G_OPTION_ARG_FILENAME, &findings,
     "Save what fails here (" DEFAULT_FINDINGS ")", "DIR"},
    {"write", 0, 0, G_OPTION_ARG_FILENAME, &destination, "Only write the programs, into DIR",
     "DIR"},
    {"shake", 0, 0, G_OPTION_ARG_NONE, &shaken,
     "Perturb the runtime's clock and threads, at random", NULL},
    {"fail-fast", 0, 0, G_OPTION_ARG_NONE, &fail_fast, "Stop after the first failure", NULL},
    G_OPTION_ENTRY_NULL,
};

static bool check_options(GError **error) {
  if (campaign.count != NOT_GIVEN && campaign.count < 1)
    return fail(error, "--count '%d': expected at least 1", campaign.count);
  if (campaign.recipe.size < 1 || campaign.recipe.size > MAX_SIZE)
    return fail(error, "--size '%d': expected 1 to %d", campaign.recipe.size, MAX_SIZE);
  if (!(campaign.seconds >= 0 && campaign.seconds <= MAX_BUDGET_SECONDS))
    return fail(error, "--time-budget '%g': expected 0 to %.0f seconds", campaign.seconds,
                MAX_BUDGET_SECONDS);
  char **known = (char **)grammar()->areas->pdata;
  for (char **area = campaign.recipe.areas; area && *area; area++) {
    if (g_strv_contains((const char *const *)known, *area))
      continue;
    g_autofree char *names = g_strjoinv(", ", known);
    return fail(error, "--area '%s': expected one of %s", *area, names);
  }
  return true;
}

static void describe_finding(GString *out, const json_t *finding) {
  append_field(out, finding, "verdict");
  append_field(g_string_append_c(out, ' '), finding, "path");
  int count = field_int(finding, "count");
  g_string_append_printf(out, " (%d program%s)\n    made of: ", count, plural(count));
  append_joined(out, json_object_get(finding, "statements"), ", ");
  g_string_append(out, "\n    ");
  if (field_text(finding, "reason"))
    append_field(out, finding, "reason");
  else
    describe_divergence(out, json_object_get(finding, "observed"));
  append_field(g_string_append(out, "\n    "), finding, "reproduce");
  g_string_append(out, "\n\n");
}

static void describe_campaign(GString *out, const json_t *report) {
  describe_run(out, report);
  g_string_append(out, "\n\n");
  size_t index;
  const json_t *each;
  json_array_foreach(json_object_get(report, "findings"), index, each) {
    describe_finding(out, each);
  }
  json_array_foreach(json_object_get(report, "undecided"), index, each) {
    g_string_append_printf(out, "undecided %d, first program %d: ", field_int(each, "count"),
                           field_int(each, "index"));
    append_field(out, each, "reason");
    g_string_append_c(out, '\n');
  }
  int programs = field_int(report, "programs");
  g_string_append_printf(out, "%d program%s of seed %d in %d s", programs, plural(programs),
                         field_int(report, "seed"), field_int(report, "seconds"));
  const json_t *verdicts = json_object_get(report, "verdicts");
  g_string_append_printf(out, ": %d allowed", field_int(verdicts, "allowed"));
  for (const Verdict *verdict = VERDICTS; verdict->name; verdict++)
    if (field_int(verdicts, verdict->name) > 0)
      g_string_append_printf(out, ", %d %s", field_int(verdicts, verdict->name), verdict->name);
  if (shaken)
    g_string_append_printf(out, "\nThe shaker loaded for %d of them.",
                           field_int(report, "shaken_programs"));
  g_string_append_c(out, '\n');
}

static Status run(const Options *options, GError **error) {
  if (!check_options(error))
    return STATUS_BAD_INPUT;
  if (campaign.count == NOT_GIVEN)
    campaign.count = campaign.seconds > 0 && !destination ? G_MAXINT : DEFAULT_COUNT;
  campaign.shard = options->selector.shard;
  campaign.findings = findings ? findings : DEFAULT_FINDINGS;
  if (destination)
    return campaign_write(&campaign, destination, error) ? STATUS_PASSED : STATUS_BAD_INPUT;
  GateSettings settings = options->gate;
  settings.fail_fast = fail_fast;
  g_autofree char *words = g_strconcat(settings.reproduce_words, shaken ? " --shake" : "", NULL);
  settings.reproduce_words = g_strchug(words);
  campaign.shaken = shaken;
  json_auto_t *report = campaign_run(&campaign, &settings, options->suite, error);
  if (!report || !output_result(options, report, describe_campaign, error))
    return STATUS_BAD_INPUT;
  return (Status)field_int(report, "exit");
}

const Command command_fuzz = {
    .name = "fuzz",
    .arguments = "",
    .summary = "Generate programs, judge a runtime on them, and shrink what fails",
    .details = "Each failure is saved at once as a case, and replaced when it has been shrunk.\n"
               "Failures that shrink to the same kinds of statement are counted as one.\n\n"
               "Examples:\n"
               "  loopcheck fuzz --seed 7 --count 1000 --repeat 1\n"
               "  loopcheck fuzz --runtime bun --area timers --area ports --time-budget 600\n"
               "  loopcheck fuzz --count 50 --size 5 --write programs\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_GATE & ~OPTIONS_SELECTION,
    .own_options = own_options,
    .run = run,
};
