#include "harness/verdicts/trial.h"

#include <string.h>

#include "harness/support/files.h"
#include "harness/support/text.h"
#include "harness/verdicts/entry.h"
#include "runner/fields.h"
#include "runner/oracle_child.h"

#define MAX_EXTRA_RUNS 20

/* A case has few outcomes, and a report shows them. For any other program, where the search may be
 * long, two are enough to tell agreement from variance. */
#define OUTCOMES_OF_A_CASE 32
#define OUTCOMES_OF_A_PROGRAM 2

/* A runtime that is wrong in many ways has only its first few outputs put to other releases. */
#define MAX_COMPARED_OUTPUTS 5

struct Trial {
  Bench *bench;
  const Case *program;
  json_t *entry;
  OracleChild *oracle;
  bool asking;
  bool listed;

  GPtrArray *runs; /* Those in progress */
  int started;
  int to_start;
  int extra_runs;

  json_t *subject; /* The observation that the oracle is being asked about */
  size_t other_release;
  int compared;
};

typedef struct {
  Trial *trial;
  Process *process;
  int number;
} Run;

static void advance(Trial *trial);

static bool is_shaken(const Trial *trial) {
  return trial->bench->settings->shaker.before_run != NULL;
}

static void abandon(Trial *trial, const GError *error) {
  if (!trial->bench->error)
    trial->bench->error = g_error_copy(error);
}

static void ask(Trial *trial, const Question *question, const lc_release *release,
                const json_t *parameters, Answered answered) {
  trial->asking = true;
  oracle_child_ask(trial->oracle, question, release, parameters, answered, trial);
}

static void ask_for_list(Trial *trial, lc_scope scope, Answered answered) {
  json_auto_t *parameters = list_parameters(scope);
  ask(trial, &QUESTION_LIST, &trial->bench->release, parameters, answered);
}

/* Returns whether there is an answer to go on with. */
static bool receive(Trial *trial, const GError *error) {
  trial->asking = false;
  if (error)
    abandon(trial, error);
  return !error;
}

/* Listing */

static size_t outcomes_to_list(const Trial *trial) {
  if (trial->bench->settings->judges_only)
    return 1;
  return trial->program->header ? OUTCOMES_OF_A_CASE : OUTCOMES_OF_A_PROGRAM;
}

static void on_listed_any_lag(json_t *listing, const GError *error, void *data) {
  Trial *trial = data;
  if (!receive(trial, error))
    return;
  json_object_set(trial->entry, "allowed_any_lag", json_object_get(listing, "outcomes"));
  trial->listed = true;
}

static void on_listed(json_t *listing, const GError *error, void *data) {
  Trial *trial = data;
  if (!receive(trial, error))
    return;
  size_t count = field_count(listing, "outcomes");
  bool complete = field_flag(listing, "complete");
  json_object_set(trial->entry, "allowed", json_object_get(listing, "outcomes"));
  json_object_set_new(trial->entry, "allowed_complete",
                      json_boolean(complete && count < outcomes_to_list(trial)));
  /* With no outcome the program is endless, or beyond the model. No run could be allowed, and one
   * might take all of the machine's memory. */
  if (count == 0 && !complete)
    entry_set_verdict(trial->entry, "undecided", field_text(listing, "reason"));
  else if (is_shaken(trial) && !trial->bench->settings->judges_only)
    ask_for_list(trial, (lc_scope){.max_lag_ms = LC_ANY_LAG}, on_listed_any_lag);
  else
    trial->listed = true;
}

/* Running */

static void on_run_done(const ProcessResult *result, void *data) {
  g_autofree Run *run = data;
  Trial *trial = run->trial;
  const Shaker *shaker = &trial->bench->settings->shaker;
  g_ptr_array_remove_fast(trial->runs, run);
  entry_record_run(trial->entry, result);
  if (shaker->after_run)
    shaker->after_run(trial->entry, run->number, result, shaker->data);
  if (result->ending == PROCESS_TIMED_OUT || result->ending == PROCESS_FLOODED)
    trial->to_start = 0; /* More of these would cost much and show nothing new. */
  advance(trial);
}

static bool spawn_run(Trial *trial, char **environment) {
  const GateSettings *settings = trial->bench->settings;
  g_auto(GStrv) argv = runtime_argv(trial->bench->runtime, trial->program->path);
  ProcessSpec spec = {.argv = argv,
                      .environment = environment,
                      .in_scratch = trial->program->header != NULL,
                      .timeout_seconds = settings->timeout_seconds,
                      .max_output = settings->max_output_mib * MIB};
  g_autofree Run *run = g_new(Run, 1);
  *run = (Run){.trial = trial, .number = trial->started++};
  run->process = process_start(&spec, on_run_done, run, &trial->bench->error);
  if (!run->process)
    return false;
  g_ptr_array_add(trial->runs, g_steal_pointer(&run));
  return true;
}

bool trial_start_run(Trial *trial) {
  if (!trial->listed || trial->to_start == 0 || trial->bench->error)
    return false;
  if (!is_shaken(trial)) {
    trial->to_start--;
    return spawn_run(trial, NULL);
  }
  if (trial->runs->len > 0)
    return false;
  const Shaker *shaker = &trial->bench->settings->shaker;
  g_auto(GStrv) environment = shaker->before_run(trial->entry, trial->started, shaker->data);
  if (environment)
    return spawn_run(trial, environment);
  trial->to_start = 0;
  advance(trial);
  return false;
}

/* Judging */

static void on_judged(json_t *judgement, const GError *error, void *data) {
  Trial *trial = data;
  if (!receive(trial, error))
    return;
  observation_set_judgement(trial->subject, judgement, is_shaken(trial));
  advance(trial);
}

static bool judge_next_output(Trial *trial) {
  size_t index;
  json_array_foreach(json_object_get(trial->entry, "observed"), index, trial->subject) {
    if (field_text(trial->subject, "answer") || field_is(trial->subject, "ended", "timeout"))
      continue;
    ask(trial, &QUESTION_JUDGE, &trial->bench->release, trial->subject, on_judged);
    return true;
  }
  return false;
}

static void compare_with_release(Trial *trial);

/* An error here is a program that this other release cannot parse, and so does not allow. */
static void on_compared(json_t *judgement, G_GNUC_UNUSED const GError *error, void *data) {
  Trial *trial = data;
  size_t count;
  const lc_release *release = &lc_releases(&count)[trial->other_release];
  const char *next = ++trial->other_release < count ? release[1].node : NULL;
  trial->asking = false;
  if (judgement_allows(judgement, trial->subject, is_shaken(trial)))
    spans_add(json_object_get(trial->subject, "allowed_on"), release->node, next);
  if (next)
    compare_with_release(trial);
  else
    advance(trial);
}

static void compare_with_release(Trial *trial) {
  size_t count;
  const lc_release *release = &lc_releases(&count)[trial->other_release];
  ask(trial, &QUESTION_JUDGE, release, trial->subject, on_compared);
}

static bool compare_next_violation(Trial *trial) {
  if (trial->bench->settings->judges_only)
    return false;
  size_t index;
  json_array_foreach(json_object_get(trial->entry, "observed"), index, trial->subject) {
    if (!observation_is_violation(trial->subject) ||
        json_object_get(trial->subject, "allowed_on") || trial->compared == MAX_COMPARED_OUTPUTS)
      continue;
    json_object_set_new(trial->subject, "allowed_on", json_array());
    trial->compared++;
    trial->other_release = 0;
    compare_with_release(trial);
    return true;
  }
  return false;
}

/* Called whenever a run or a question ends. */
static void advance(Trial *trial) {
  if (trial->runs->len > 0 || trial->to_start > 0 || judge_next_output(trial))
    return;
  /* A user's program may stall itself by computing. */
  bool should_be_calm = trial->program->header && !is_shaken(trial);
  if (should_be_calm && entry_lacks_calm_run(trial->entry) && trial->extra_runs < MAX_EXTRA_RUNS) {
    trial->extra_runs++;
    trial->to_start = 1;
  } else if (!compare_next_violation(trial)) {
    entry_conclude(trial->entry, should_be_calm, trial->bench->settings->timeout_seconds);
  }
}

/* Lifetime */

char *command_to_run(const GateSettings *settings, const char *path) {
  GString *command = g_string_new(NULL);
  const char *words[] = {g_get_prgname(), "run", path, "--runtime", settings->runtime};
  for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
    append_shell_word(command, words[i]);
  if (settings->reproduce_words && *settings->reproduce_words)
    g_string_append_printf(command, " %s", settings->reproduce_words);
  return g_string_free(command, FALSE);
}

static json_t *command_to_reproduce(const Trial *trial) {
  const Case *program = trial->program;
  /* A file of the same name in the user's directory would be taken for the case. */
  bool name_will_do = *program->name != '-' &&
                      !(program->in_suite && g_file_test(program->name, G_FILE_TEST_EXISTS));
  g_autofree char *command =
      command_to_run(trial->bench->settings, name_will_do ? program->name : program->path);
  return text_from(command);
}

/* Gives the verdict on a case that is out of range, or needs what the runtime lacks. */
static bool rule_out(Trial *trial) {
  const Header *header = trial->program->header;
  if (!header)
    return false;
  g_autoptr(GString) reason = g_string_new(NULL);
  if (!range_holds(&header->range, &trial->bench->release)) {
    g_string_printf(reason, "only for Node %s", header->range.node);
    if (header->range.libuv)
      g_string_append_printf(reason, " with libuv %s", header->range.libuv);
    entry_set_verdict(trial->entry, "skipped", reason->str);
    return true;
  }
  json_auto_t *missing = json_array();
  size_t index;
  json_t *api;
  json_array_foreach(header->needs, index, api) {
    if (g_hash_table_contains(trial->bench->runtime->missing, json_string_value(api)))
      json_array_append(missing, api);
  }
  if (json_array_size(missing) == 0)
    return false;
  append_joined(g_string_append(reason, "the runtime lacks "), missing, ", ");
  json_object_set(trial->entry, "missing", missing);
  entry_set_verdict(trial->entry, "unsupported", reason->str);
  return true;
}

Trial *trial_new(Bench *bench, const Case *program) {
  Trial *trial = g_new(Trial, 1);
  *trial = (Trial){
      .bench = bench, .program = program, .entry = entry_new(program), .runs = g_ptr_array_new()};
  json_object_set_new(trial->entry, "reproduce", command_to_reproduce(trial));
  if (rule_out(trial))
    return trial;
  trial->to_start = is_shaken(trial) ? 1 : bench->settings->repeat;
  lc_options options = bench->settings->oracle;
  options.path = program->path;
  trial->oracle = oracle_child_new(&options, program->header != NULL, &bench->error);
  if (trial->oracle)
    ask_for_list(trial, (lc_scope){.calm_only = true, .stop_after = outcomes_to_list(trial)},
                 on_listed);
  return trial;
}

void trial_free(Trial *trial) {
  for (guint i = 0; i < trial->runs->len; i++) {
    g_autofree Run *run = trial->runs->pdata[i];
    process_cancel(run->process);
  }
  g_ptr_array_unref(trial->runs);
  g_clear_pointer(&trial->oracle, oracle_child_free);
  json_decref(trial->entry);
  g_free(trial);
}

json_t *trial_entry(const Trial *trial) {
  return trial->entry;
}

TrialLoad trial_load(const Trial *trial) {
  return (TrialLoad){.running = (int)trial->runs->len,
                     .to_start = trial->listed ? trial->to_start : 0,
                     .questions = trial->asking};
}
