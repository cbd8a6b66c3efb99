#include "harness/verdicts/gate.h"

#include "harness/explain/blame.h"
#include "harness/support/progress.h"
#include "harness/verdicts/entry.h"
#include "harness/verdicts/reproduce.h"
#include "harness/verdicts/setup.h"
#include "harness/verdicts/summary.h"
#include "harness/verdicts/trial.h"
#include "runner/fields.h"
#include "runner/runner.h"

/* Bounds the oracle processes that are alive at once, for each job. */
#define MAX_TRIALS_PER_JOB 4

/* A run that waits for a long timer gives up its job. So many may do that at once, for each job. */
#define MAX_SLEEPERS_PER_JOB 16

struct Gate {
  GateSettings settings;
  Bench bench;
};

/* Setting up */

static bool probe(Gate *gate, const GPtrArray *cases, GError **error) {
  json_auto_t *seen = json_object();
  json_auto_t *apis = json_array();
  bool any_header = false;
  for (guint i = 0; cases && i < cases->len; i++) {
    const Header *header = ((const Case *)cases->pdata[i])->header;
    any_header |= header != NULL;
    for (size_t k = 0; header && k < json_array_size(header->needs); k++) {
      json_t *api = json_array_get(header->needs, k);
      if (!json_object_get(seen, json_string_value(api)))
        json_array_append(apis, api);
      json_object_set(seen, json_string_value(api), api);
    }
  }
  /* A version manager picks the runtime by directory, so the probe runs where the cases will. */
  return runtime_probe(gate->bench.runtime, apis, any_header, gate->settings.timeout_seconds,
                       error);
}

Gate *gate_new(const GateSettings *settings, const GPtrArray *cases, GError **error) {
  Runtime *runtime = runtime_new(settings->runtime, error);
  if (!runtime)
    return NULL;
  g_autoptr(Gate) gate = g_new(Gate, 1);
  *gate = (Gate){.settings = *settings, .bench = {.settings = &gate->settings, .runtime = runtime}};
  if (!probe(gate, cases, error) ||
      !profile_for_runtime(settings->profile, runtime, &gate->bench.release, error))
    return NULL;
  gate->settings.oracle.setup = setup_of_runtime(runtime);
  return g_steal_pointer(&gate);
}

void gate_free(Gate *gate) {
  runtime_free(gate->bench.runtime);
  g_free(gate);
}

const lc_release *gate_release(const Gate *gate) {
  return &gate->bench.release;
}

/* Scheduling. The runtime gets all the jobs. The oracle works beside it, a little ahead of the
 * runs and a little behind them, so that no job waits for an answer. */

typedef struct {
  Bench *bench;
  const GPtrArray *cases;
  json_t *entries;   /* One for each case that has been admitted */
  GPtrArray *trials; /* Those not yet finished, oldest first */
  int most_sleepers;
  size_t finished;
  size_t failed;
} Schedule;

static TrialLoad total_load(const Schedule *schedule) {
  TrialLoad total = {0};
  for (guint i = 0; i < schedule->trials->len; i++) {
    TrialLoad load = trial_load(schedule->trials->pdata[i]);
    total.running += load.running;
    total.asleep += load.asleep;
    total.waits += load.waits;
    total.to_start += load.to_start;
    total.questions += load.questions;
  }
  return total;
}

/* Each run takes two descriptors, and each trial one. */
static int most_sleepers(const GateSettings *settings) {
  int spare_descriptors = runner_spare_descriptors() - 2 * MAX_TRIALS_PER_JOB * settings->jobs;
  return settings->one_at_a_time
             ? 0
             : CLAMP(spare_descriptors / 3, 0, MAX_SLEEPERS_PER_JOB * settings->jobs);
}

static void start_runs(Schedule *schedule) {
  TrialLoad load = total_load(schedule);
  int free_jobs =
      schedule->bench->settings->jobs - load.running + MIN(load.asleep, schedule->most_sleepers);
  for (guint i = 0; i < schedule->trials->len; i++)
    while (free_jobs > 0 && trial_start_run(schedule->trials->pdata[i]))
      free_jobs--;
}

static bool admit_case(Schedule *schedule) {
  int jobs = schedule->bench->settings->jobs;
  size_t next = json_array_size(schedule->entries);
  TrialLoad load = total_load(schedule);
  if (next == schedule->cases->len || load.to_start > jobs || load.questions >= jobs ||
      (int)schedule->trials->len - MIN(load.waits, schedule->most_sleepers) >=
          MAX_TRIALS_PER_JOB * jobs)
    return false;
  Trial *trial = trial_new(schedule->bench, schedule->cases->pdata[next]);
  json_array_append(schedule->entries, trial_entry(trial));
  g_ptr_array_add(schedule->trials, trial);
  return true;
}

static bool retire_trial(Schedule *schedule) {
  const GateSettings *settings = schedule->bench->settings;
  for (guint i = 0; i < schedule->trials->len; i++) {
    json_t *entry = trial_entry(schedule->trials->pdata[i]);
    if (!field_text(entry, "verdict"))
      continue;
    if (settings->reviewer.review)
      settings->reviewer.review(entry, settings->reviewer.data);
    schedule->finished++;
    schedule->failed += field_is(entry, "gate", "fail");
    g_ptr_array_remove_index(schedule->trials, i);
    if (!settings->quiet)
      progress_show(schedule->finished, schedule->cases->len, schedule->failed);
    return true;
  }
  return false;
}

static bool is_over(const Schedule *schedule) {
  return schedule->bench->error || schedule->finished == schedule->cases->len ||
         (schedule->bench->settings->fail_fast && schedule->failed > 0);
}

/* After --fail-fast, the report still accounts for every case. */
static void skip_the_rest(Schedule *schedule) {
  for (guint i = 0; i < schedule->cases->len; i++) {
    if (i == json_array_size(schedule->entries))
      json_array_append_new(schedule->entries, entry_new(schedule->cases->pdata[i]));
    json_t *entry = json_array_get(schedule->entries, i);
    if (field_text(entry, "verdict"))
      continue;
    json_array_clear(json_object_get(entry, "observed"));
    entry_set_verdict(entry, "skipped", "not run, because of --fail-fast");
  }
}

json_t *gate_judge(Gate *gate, const GPtrArray *cases, GError **error) {
  g_assert(cases);
  if (!runner_open(error))
    return NULL;
  json_auto_t *entries = json_array();
  Schedule schedule = {.bench = &gate->bench,
                       .cases = cases,
                       .entries = entries,
                       .most_sleepers = most_sleepers(&gate->settings),
                       .trials = g_ptr_array_new_with_free_func((GDestroyNotify)trial_free)};
  while (!is_over(&schedule)) {
    start_runs(&schedule);
    if (!gate->bench.error && !retire_trial(&schedule) && !admit_case(&schedule))
      runner_step();
  }
  while (retire_trial(&schedule))
    ;
  g_ptr_array_unref(schedule.trials);
  runner_close();
  if (!gate->settings.quiet)
    progress_clear();
  if (gate->bench.error) {
    g_propagate_error(error, g_steal_pointer(&gate->bench.error));
    return NULL;
  }
  skip_the_rest(&schedule);
  return json_incref(entries);
}

/* The report */

/* The rules that the entries name, in the catalogue's order. */
static json_t *rules_named_in(const json_t *entries, Suite *suite) {
  json_auto_t *named = json_object();
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *ids = json_object_get(json_array_get(entries, i), "rules");
    for (size_t k = 0; k < json_array_size(ids); k++)
      json_object_set(named, json_string_value(json_array_get(ids, k)), json_true());
  }
  json_t *rules = json_array();
  json_t *catalogue = json_object_size(named) ? suite_rules(suite, NULL) : NULL;
  const char *id;
  json_t *rule;
  json_object_foreach(catalogue, id, rule) {
    if (json_object_get(named, id))
      json_array_append(rules, rule);
  }
  return rules;
}

json_t *gate_describe(const Gate *gate, Shard shard) {
  const Runtime *runtime = gate->bench.runtime;
  const GateSettings *settings = &gate->settings;
  json_t *part =
      shard.count ? json_pack("{si si}", "index", shard.index, "count", shard.count) : NULL;
  return json_pack("{si ss s{so so so} so so* s{si si sf sb} so*}", "format", REPORT_FORMAT,
                   "loopcheck", LOOPCHECK_VERSION, "runtime", "command",
                   text_from(runtime->command), "name", text_from(runtime->name), "version",
                   text_from(runtime->version), "profile", profile_to_json(&gate->bench.release),
                   "setup", setup_to_json(&settings->oracle.setup), "settings", "repeat",
                   settings->repeat, "calm_lag_ms", settings->oracle.calm_lag_ms, "timeout_seconds",
                   settings->timeout_seconds, "shaken", settings->shaker.before_run != NULL,
                   "shard", part);
}

char *gate_command(const Gate *gate, const char *path) {
  return command_to_run(&gate->settings, path);
}

static void cite_broken_rules(const json_t *entries, Suite *suite) {
  for (size_t i = 0; i < json_array_size(entries); i++) {
    const json_t *observed = json_object_get(json_array_get(entries, i), "observed");
    for (size_t k = 0; k < json_array_size(observed); k++) {
      const json_t *explanation = json_object_get(json_array_get(observed, k), "explanation");
      rules_cite(json_object_get(explanation, "rules"), suite);
    }
  }
}

json_t *gate_run(const GateSettings *settings, Suite *suite, const Selector *selector,
                 GError **error) {
  g_autoptr(Selection) selection = selection_new(suite, selector, error);
  g_autoptr(Gate) gate = selection ? gate_new(settings, selection->cases, error) : NULL;
  json_t *entries = gate ? gate_judge(gate, selection->cases, error) : NULL;
  if (!entries)
    return NULL;
  json_t *report = gate_describe(gate, selector->shard);
  json_object_set_new(
      report, "selection",
      json_pack("{ss sI}", "digest", selection->digest, "cases", (json_int_t)selection->total));
  json_object_set_new(report, "rules", rules_named_in(entries, suite));
  cite_broken_rules(entries, suite);
  json_object_set_new(report, "cases", entries);
  report_summarize(report);
  /* One bad program costs the others nothing. If all are bad, there is nothing to report. */
  if (!report_check_programs(report, field_count(report, "cases"), error))
    g_clear_pointer(&report, json_decref);
  return report;
}
