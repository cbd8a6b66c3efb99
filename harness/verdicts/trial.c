#include "harness/verdicts/trial.h"

#include "harness/support/files.h"
#include "harness/support/text.h"
#include "harness/verdicts/entry.h"
#include "harness/verdicts/other_releases.h"
#include "harness/verdicts/reproduce.h"
#include "runner/error.h"
#include "runner/fields.h"
#include "runner/oracle_child.h"

#define MAX_EXTRA_RUNS 20

/* A case has few outcomes, and a report shows them. For any other program, where the search may be
 * long, two are enough to tell agreement from variance. */
#define OUTCOMES_OF_A_CASE 32
#define OUTCOMES_OF_A_PROGRAM 2

/* A program that must take this long spends most of its run asleep. */
#define LONG_WAIT_MS 250

/* A case's own waiting is not counted against --timeout, up to this. */
#define MOST_UNCOUNTED_MS 10000

/* Through these, runs that share a directory and the loopback interface can disturb each other. */
static const char *const shared_apis[] = {"fs", "fs/promises", "net", "http", "dgram", NULL};

struct Trial {
  Bench *bench;
  const Case *program;
  json_t *entry;
  OracleChild *oracle;
  bool asking;
  bool listed;
  bool shares_state; /* It is a user's program, and uses one of `shared_apis`. */
  int duration_ms;   /* The least of the listed outcomes' */
  size_t pipe_bytes; /* As the oracle takes it to be */

  GPtrArray *runs; /* Those in progress */
  int started;
  int to_start;
  int extra_runs;
  Scheduling scheduling; /* The sum over all runs */

  json_t *subject; /* The observation that the oracle is being asked about */
  Comparison comparison;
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

static bool start_oracle(Trial *trial) {
  lc_options options = trial->bench->settings->oracle;
  options.path = trial->program->path;
  options.calm_lag_ms = MAX(options.calm_lag_ms, field_int(trial->entry, "calm_lag_ms"));
  options.setup.lacks_snapshot = field_flag(trial->entry, "lacks_snapshot");
  options.setup.pipe_bytes = trial->pipe_bytes;
  g_clear_pointer(&trial->oracle, oracle_child_free);
  trial->oracle = oracle_child_new(&options, trial->program->header != NULL, &trial->bench->error);
  return trial->oracle != NULL;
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
  if (error && error->code == ERROR_BAD_PROGRAM)
    entry_set_invalid(trial->entry, error->message);
  else if (error)
    abandon(trial, error);
  return !error;
}

/* Listing */

static size_t outcomes_to_list(const Trial *trial) {
  if (trial->bench->settings->judges_only)
    return 1;
  return trial->program->header ? OUTCOMES_OF_A_CASE : OUTCOMES_OF_A_PROGRAM;
}

static void ask_for_calm_list(Trial *trial, Answered answered) {
  ask_for_list(trial, (lc_scope){.calm_only = true, .stop_after = outcomes_to_list(trial)},
               answered);
}

static bool uses_shared_api(const json_t *listing) {
  const json_t *apis = json_object_get(listing, "apis");
  for (size_t i = 0; i < json_array_size(apis); i++)
    if (g_strv_contains(shared_apis, json_string_value(json_array_get(apis, i))))
      return true;
  return false;
}

static int least_duration(const json_t *outcomes) {
  int least = json_array_size(outcomes) ? G_MAXINT : 0;
  for (size_t i = 0; i < json_array_size(outcomes); i++)
    least = MIN(least, field_int(json_array_get(outcomes, i), "duration_ms"));
  return least;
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
  trial->duration_ms = least_duration(json_object_get(listing, "outcomes"));
  trial->shares_state = !trial->program->header && uses_shared_api(listing);
  /* With no run that ends the program is endless, or beyond the model. No run could be allowed, and
   * one might take all of the machine's memory. */
  if (!complete && !field_flag(listing, "can_end"))
    entry_set_verdict(trial->entry, "undecided", field_text(listing, "reason"));
  else if (is_shaken(trial) && !trial->bench->settings->judges_only)
    ask_for_list(trial, (lc_scope){.max_lag_ms = LC_ANY_LAG}, on_listed_any_lag);
  else
    trial->listed = true;
}

/* Running */

static double timeout_seconds(const Trial *trial) {
  bool waits_long = trial->program->header && trial->duration_ms >= LONG_WAIT_MS;
  return trial->bench->settings->timeout_seconds +
         (waits_long ? MIN(trial->duration_ms, MOST_UNCOUNTED_MS) / 1000.0 : 0);
}

static void on_run_done(const ProcessResult *result, void *data) {
  g_autofree Run *run = data;
  Trial *trial = run->trial;
  const Shaker *shaker = &trial->bench->settings->shaker;
  g_ptr_array_remove_fast(trial->runs, run);
  trial->bench->sharing_runs -= trial->shares_state;
  entry_record_run(trial->entry, result);
  trial->scheduling.ran_ms += result->scheduling.ran_ms;
  trial->scheduling.waited_ms += result->scheduling.waited_ms;
  if (result->pipe_bytes < trial->pipe_bytes) { /* A user may have only so many large pipes. */
    trial->pipe_bytes = result->pipe_bytes;
    if (!start_oracle(trial))
      return;
  }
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
                      .timeout_seconds = timeout_seconds(trial),
                      .sleeper = trial->duration_ms >= LONG_WAIT_MS && !is_shaken(trial)
                                     ? trial->program->path
                                     : NULL,
                      .max_output = settings->max_output_mib * MIB};
  g_autofree Run *run = g_new(Run, 1);
  *run = (Run){.trial = trial, .number = trial->started++};
  run->process = process_start(&spec, on_run_done, run, &trial->bench->error);
  if (!run->process)
    return false;
  g_ptr_array_add(trial->runs, g_steal_pointer(&run));
  trial->bench->sharing_runs += trial->shares_state;
  return true;
}

bool trial_start_run(Trial *trial) {
  if (!trial->listed || trial->to_start == 0 || trial->bench->error ||
      (trial->shares_state && trial->bench->sharing_runs > 0))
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
    json_auto_t *parameters = observation_question(trial->subject, is_shaken(trial));
    ask(trial, &QUESTION_JUDGE, &trial->bench->release, parameters, on_judged);
    return true;
  }
  return false;
}

/* Concluding */

/* A user's program may stall itself by computing. */
static bool should_be_calm(const Trial *trial) {
  return trial->program->header && !is_shaken(trial) && !trial->bench->settings->judges_only;
}

/* On a busy machine, work that fits in the calm bound lasts longer by the time that it waits for a
 * processor. Returns the bound with that share of the runs' waiting added. */
static int stretched_calm_lag(const Trial *trial) {
  int bound = trial->bench->settings->oracle.calm_lag_ms;
  double work_ms = MAX(trial->scheduling.ran_ms, (double)MAX(bound, 1) * trial->started);
  return bound + (int)(trial->scheduling.waited_ms * bound / work_ms);
}

/* Two things can keep every run of a right runtime from being calm: a busy machine, and a build
 * whose start-up wakes the first poll. Returns false if neither applies, or they have been allowed
 * for already. */
static bool judge_again_with_allowances(Trial *trial) {
  int bound = stretched_calm_lag(trial);
  bool was_busy = bound > trial->bench->settings->oracle.calm_lag_ms;
  bool lacks_snapshot = trial->bench->runtime->lacks_snapshot;
  if (!(was_busy || lacks_snapshot) || entry_has_wider_calm(trial->entry))
    return false;
  entry_widen_calm(trial->entry, was_busy ? bound : 0, lacks_snapshot);
  if (start_oracle(trial))
    judge_next_output(trial);
  return true;
}

/* Returns false once nothing more could show a calm run. */
static bool seek_calm_run(Trial *trial) {
  if (trial->extra_runs == MAX_EXTRA_RUNS)
    return judge_again_with_allowances(trial);
  trial->extra_runs++;
  trial->to_start = 1;
  return true;
}

static void conclude(void *data) {
  Trial *trial = data;
  entry_conclude(trial->entry, should_be_calm(trial), timeout_seconds(trial), trial->duration_ms);
}

static bool wants_explanation(const Trial *trial) {
  const GateSettings *settings = trial->bench->settings;
  if (settings->explained == EXPLAIN_NONE || !entry_first_violation(trial->entry))
    return false;
  if (settings->explained == EXPLAIN_ALL || !settings->reviewer.review)
    return true;
  json_auto_t *preview = json_copy(trial->entry);
  entry_set_verdict(preview, "violation", NULL);
  settings->reviewer.review(preview, settings->reviewer.data);
  return field_is(preview, "gate", "fail");
}

static void compare_and_conclude(Trial *trial) {
  trial->asking = true;
  trial->comparison = (Comparison){.oracle = trial->oracle,
                                   .observed = json_object_get(trial->entry, "observed"),
                                   .explained_on = &trial->bench->release,
                                   .shaken = is_shaken(trial),
                                   .done = conclude,
                                   .data = trial};
  if (wants_explanation(trial))
    comparison_start(&trial->comparison);
  else
    conclude(trial);
}

/* If a new oracle lists other outcomes than the first did, the runs have changed what the program
 * finds, and did not all start as the oracle assumed. */
static void on_listed_again(json_t *listing, const GError *error, void *data) {
  Trial *trial = data;
  if (!receive(trial, error))
    return;
  if (!json_equal(json_object_get(listing, "outcomes"), json_object_get(trial->entry, "allowed")))
    entry_doubt_violations(trial->entry,
                           "the program's output depends on files that its runs change (give it a "
                           "header, and each run gets an empty directory)");
  compare_and_conclude(trial);
}

/* Called whenever a run or a question ends. */
static void advance(Trial *trial) {
  if (trial->runs->len > 0 || trial->to_start > 0 || judge_next_output(trial))
    return;
  if (should_be_calm(trial) && entry_lacks_calm_run(trial->entry) && seek_calm_run(trial))
    return;
  if (trial->shares_state && entry_first_violation(trial->entry)) {
    oracle_child_forget(trial->oracle);
    ask_for_calm_list(trial, on_listed_again);
  } else {
    compare_and_conclude(trial);
  }
}

/* Lifetime */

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
  *trial = (Trial){.bench = bench,
                   .program = program,
                   .entry = entry_new(program),
                   .runs = g_ptr_array_new(),
                   .pipe_bytes = bench->settings->oracle.setup.pipe_bytes};
  json_object_set_new(trial->entry, "reproduce", command_to_reproduce(bench->settings, program));
  if (rule_out(trial))
    return trial;
  trial->to_start = is_shaken(trial) ? 1 : bench->settings->repeat;
  if (start_oracle(trial))
    ask_for_calm_list(trial, on_listed);
  return trial;
}

void trial_free(Trial *trial) {
  for (guint i = 0; i < trial->runs->len; i++) {
    g_autofree Run *run = trial->runs->pdata[i];
    process_cancel(run->process);
    trial->bench->sharing_runs -= trial->shares_state;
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
  int asleep = 0;
  for (guint i = 0; i < trial->runs->len; i++)
    asleep += process_has_settled(((const Run *)trial->runs->pdata[i])->process);
  return (TrialLoad){.running = (int)trial->runs->len,
                     .asleep = asleep,
                     .waits = asleep > 0 && trial->to_start == 0,
                     .to_start = trial->listed ? trial->to_start : 0,
                     .questions = trial->asking};
}
