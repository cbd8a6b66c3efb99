#include <string.h>

#include "harness/cli/output.h"
#include "harness/cli/program.h"
#include "harness/explain/blame.h"
#include "harness/explain/formats.h"
#include "harness/explain/questions.h"
#include "harness/verdicts/other_releases.h"
#include "runner/error.h"
#include "runner/fields.h"
#include "runner/runner.h"

#define MAX_SOURCE_BYTES ((size_t)256 << 10)
#define MOST_TIMELINES 200
#define MOST_ROWS 10000
#define NO_EXIT_CODE G_MININT

static char *observed;
static int exit_code = NO_EXIT_CODE;
static char *max_lag;
static int max_timelines = 8;
static int max_rows = 40;

static const GOptionEntry own_options[] = {
    {"observed", 0, 0, G_OPTION_ARG_FILENAME, &observed,
     "Explain the output in this file; - is standard input", "FILE"},
    {"exit", 0, 0, G_OPTION_ARG_INT, &exit_code, "The exit code that came with it (0)", "N"},
    MAX_LAG_OPTION(&max_lag),
    {"max-timelines", 0, 0, G_OPTION_ARG_INT, &max_timelines, "Outcomes to show (8)", "N"},
    {"max-rows", 0, 0, G_OPTION_ARG_INT, &max_rows, "Callbacks to show between two forks (40)",
     "N"},
    G_OPTION_ENTRY_NULL,
};

static bool check_options(GError **error) {
  if (max_timelines < 1 || max_timelines > MOST_TIMELINES)
    return fail(error, "--max-timelines %d: expected 1 to %d", max_timelines, MOST_TIMELINES);
  if (max_rows < 2 || max_rows > MOST_ROWS)
    return fail(error, "--max-rows %d: expected 2 to %d", max_rows, MOST_ROWS);
  if (!observed && exit_code != NO_EXIT_CODE)
    return fail(error, "--exit goes with --observed");
  if (observed && max_lag)
    return fail(error, "--max-lag does not go with --observed, which is judged at any lag");
  return true;
}

typedef struct {
  const Options *options;
  const Case *program;
  lc_release release;
} Subject;

static json_t *ask(const Subject *subject, const Question *question, const json_t *parameters,
                   GError **error) {
  return program_ask(subject->options, subject->program, &subject->release, question, parameters,
                     error);
}

static json_t *list(const Subject *subject, lc_scope scope, GError **error) {
  json_auto_t *parameters = list_parameters(scope);
  return ask(subject, &QUESTION_LIST, parameters, error);
}

/* An answer's "reason" says why something cannot be shown, which leaves the result as it is. */
static void add_answer(json_t *result, json_t *answer) {
  if (field_text(answer, "reason"))
    json_object_set(result, "unexplained", json_object_get(answer, "reason"));
  const char *const members[] = {"outcomes", "timeline", "hides_jobs"};
  for (size_t i = 0; i < G_N_ELEMENTS(members); i++) {
    if (json_object_get(answer, members[i]))
      json_object_set(result, members[i], json_object_get(answer, members[i]));
    json_object_del(answer, members[i]);
  }
}

static bool add_timelines(json_t *result, const Subject *subject, json_t *outcomes,
                          GError **error) {
  json_auto_t *parameters = json_pack("{sO si}", "outcomes", outcomes, "max_rows", max_rows);
  json_auto_t *answer = ask(subject, &QUESTION_TIMELINES, parameters, error);
  add_answer(result, answer);
  return answer != NULL;
}

static json_t *explain_outcomes(Subject *subject, GError **error) {
  lc_scope scope;
  if (!scope_from_max_lag(max_lag, &scope, error) ||
      !profile_for_listing(subject->options->gate.profile, &subject->release, error))
    return NULL;
  json_auto_t *result = list(subject, scope, error);
  if (!result)
    return NULL;
  result_set_scope(result, scope, subject->options);
  json_t *outcomes = json_object_get(result, "outcomes");
  json_object_set_new(result, "outcome_count", json_integer((json_int_t)json_array_size(outcomes)));
  while (json_array_size(outcomes) > (size_t)max_timelines)
    json_array_remove(outcomes, json_array_size(outcomes) - 1);
  return add_timelines(result, subject, outcomes, error) ? json_incref(result) : NULL;
}

/* An output that needs a stall or a slow kernel is shown beside one that needs no stall, so that
 * the fork between them says what it takes. */
static bool explain_allowed(json_t *result, const Subject *subject, const json_t *observation,
                            GError **error) {
  json_t *own = json_pack("{sO sO sb}", "lag_ms", json_object_get(result, "lag_ms"), "calm",
                          json_object_get(result, "calm"), "observed", true);
  json_object_update(own, (json_t *)observation);
  json_auto_t *outcomes = json_pack("[o]", own);
  if (field_int(result, "lag_ms") > 0 || !field_flag(result, "calm")) {
    json_auto_t *listing = list(subject, (lc_scope){.max_lag_ms = 0, .stop_after = 1}, NULL);
    json_t *usual = json_array_get(json_object_get(listing, "outcomes"), 0);
    if (usual && !same_outcome(usual, own))
      json_array_append(outcomes, usual);
  }
  return add_timelines(result, subject, outcomes, error);
}

static void set_flag(void *flag) {
  *(bool *)flag = true;
}

/* No wall time came with the output, so it is compared as that of a shaken run is: at any lag. */
static bool add_other_releases(json_t *result, const Subject *subject, GError **error) {
  g_autoptr(OracleChild) oracle = program_oracle(subject->options, subject->program, error);
  if (!oracle)
    return false;
  json_auto_t *violations = json_pack("[O]", result);
  bool is_done = false;
  Comparison comparison = {
      .oracle = oracle, .observed = violations, .shaken = true, .done = set_flag, .data = &is_done};
  comparison_start(&comparison);
  while (!is_done)
    runner_step();
  return true;
}

static json_t *rules_of_case(const Case *program) {
  json_t *rules = json_array();
  for (size_t i = 0; program->header && i < json_array_size(program->header->rules); i++)
    json_array_append_new(rules,
                          json_pack("{sO}", "id", json_array_get(program->header->rules, i)));
  return rules;
}

static bool explain_forbidden(json_t *result, const Subject *subject, json_t *observation,
                              GError **error) {
  json_object_set_new(observation, "max_rows", json_integer(max_rows));
  json_auto_t *explanation = ask(subject, &QUESTION_PARTING, observation, error);
  if (!explanation || !add_other_releases(result, subject, error))
    return false;
  add_answer(result, explanation);
  json_object_del(explanation, "profile");
  if (field_text(explanation, "summary"))
    json_object_set(result, "explanation", explanation);
  json_object_set_new(result, "case_rules", rules_of_case(subject->program));
  judgement_note_damage(result, observation);
  rules_cite(json_object_get(explanation, "rules"), subject->options->suite);
  rules_cite(json_object_get(result, "case_rules"), subject->options->suite);
  return true;
}

static json_t *explain_observed(Subject *subject, GError **error) {
  if (!profile_for_output(subject->options->gate.profile, &subject->release, error))
    return NULL;
  json_auto_t *observation =
      observation_read(subject->options, strcmp(observed, "-") == 0 ? NULL : observed,
                       exit_code == NO_EXIT_CODE ? 0 : exit_code, error);
  json_auto_t *result = observation ? ask(subject, &QUESTION_JUDGE, observation, error) : NULL;
  if (!result)
    return NULL;
  json_object_update(result, observation);
  Status status = judgement_status(result);
  if ((status == STATUS_PASSED && !explain_allowed(result, subject, observation, error)) ||
      (status == STATUS_FAILED && !explain_forbidden(result, subject, observation, error)))
    return NULL;
  return json_incref(result);
}

static json_t *program_to_json(const Case *program) {
  const GString *source = program->source;
  return json_pack("{so so sb}", "name", text_from(program->name), "source",
                   text_from_bytes(source->str, MIN(source->len, MAX_SOURCE_BYTES)), "source_cut",
                   source->len > MAX_SOURCE_BYTES);
}

static Status run(const Options *options, GError **error) {
  g_autoptr(Case) program = check_options(error) ? program_load(options, error) : NULL;
  if (!program)
    return STATUS_BAD_INPUT;
  Subject subject = {.options = options, .program = program};
  json_auto_t *result = (observed ? explain_observed : explain_outcomes)(&subject, error);
  if (!result)
    return STATUS_BAD_INPUT;
  json_object_set_new(result, "program", program_to_json(program));
  output_result(options, result, strcmp(options->format, "html") == 0 ? explain_html : explain_text,
                error);
  if (observed)
    return judgement_status(result);
  return field_flag(result, "complete") && !field_text(result, "unexplained") ? STATUS_PASSED
                                                                              : STATUS_UNDECIDED;
}

const Command command_explain = {
    .name = "explain",
    .arguments = "FILE",
    .min_arguments = 1,
    .max_arguments = 1,
    .summary = "Show why: a timeline for each outcome, or for an observed output",
    .details = "For a forbidden output it shows where that leaves every legal run, what waits in\n"
               "each queue there, and the rule that it breaks.\n\n"
               "Examples:\n"
               "  loopcheck explain app.js\n"
               "  loopcheck explain app.js --format html --output app.html\n"
               "  bun app.js | loopcheck explain app.js --observed - --node 24\n",
    .formats = RESULT_FORMATS "|html",
    .groups = OPTIONS_ORACLE | OPTIONS_MAX_OUTPUT,
    .own_options = own_options,
    .run = run,
};
