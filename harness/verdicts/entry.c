#include "harness/verdicts/entry.h"

#include <math.h>
#include <string.h>

#include "harness/verdicts/summary.h"
#include "runner/fields.h"

/* How much a report keeps of a source, and of the output of a run that was stopped. */
#define MAX_EXCERPT ((size_t)64 << 10)

/* The loop's clock counts whole milliseconds, so a stall can seem this much longer than it was. */
#define CLOCK_GRAIN_MS 1

static const char *const ending_names[] = {
    [PROCESS_EXITED] = "exit",
    [PROCESS_SIGNALLED] = "signal",
    [PROCESS_TIMED_OUT] = "timeout",
    [PROCESS_FLOODED] = "flood",
};

json_t *entry_new(const Case *program) {
  json_t *entry = case_to_json(program);
  json_t *source = text_from_bytes(program->source->str, MIN(program->source->len, MAX_EXCERPT));
  json_object_update_new(entry, json_pack("{so s[] s[]}", "source", source, "allowed", "observed"));
  return entry;
}

/* Observations */

static bool ended_by(const json_t *observation, Ending ending) {
  return field_is(observation, "ended", ending_names[ending]);
}

static double wall_ms_of(const json_t *observation) {
  return json_number_value(json_object_get(observation, "wall_ms"));
}

/* For how long the program itself can have run. */
static double program_ms_of(const json_t *observation) {
  return wall_ms_of(observation) - field_int(observation, "start_ms");
}

static json_t *observation_new(const ProcessResult *result) {
  bool stopped = result->ending == PROCESS_TIMED_OUT || result->ending == PROCESS_FLOODED;
  size_t length = stopped ? MIN(result->output->len, MAX_EXCERPT) : result->output->len;
  json_t *observation = json_object();
  field_set_bytes(observation, "stdout", result->output->str, length);
  json_t *signal_number = result->ending == PROCESS_SIGNALLED ? json_integer(result->signal) : NULL;
  json_t *errors =
      result->errors->len ? text_from_bytes(result->errors->str, result->errors->len) : NULL;
  json_object_update_new(observation,
                         json_pack("{si si ss so* sf so*}", "exit", result->exit_code, "count", 1,
                                   "ended", ending_names[result->ending], "signal", signal_number,
                                   "wall_ms", ceil(result->wall_ms * 10) / 10, "stderr", errors));
  if (result->start_ms >= 1)
    json_object_set_new(observation, "start_ms", json_integer((json_int_t)result->start_ms));
  return observation;
}

void entry_record_run(json_t *entry, const ProcessResult *result) {
  json_t *observed = json_object_get(entry, "observed");
  json_auto_t *run = observation_new(result);
  size_t index;
  json_t *known;
  json_array_foreach(observed, index, known) {
    if (!ended_by(known, result->ending) || !same_outcome(known, run))
      continue;
    json_object_set_new(known, "count", json_integer(field_int(known, "count") + 1));
    if (program_ms_of(run) < program_ms_of(known)) {
      json_object_set(known, "wall_ms", json_object_get(run, "wall_ms"));
      if (json_object_set(known, "start_ms", json_object_get(run, "start_ms")) < 0)
        json_object_del(known, "start_ms");
      if (field_is(known, "answer", "allowed"))
        json_object_del(known, "answer"); /* So short a run may not allow it: judge it again. */
    }
    return;
  }
  json_array_append(observed, run);
}

/* The most that the loop's clock can have counted. */
static int took_ms(const json_t *observation) {
  return (int)(program_ms_of(observation) + CLOCK_GRAIN_MS);
}

json_t *observation_question(const json_t *observation, bool shaken) {
  return json_pack("{sO sO* sO so*}", "stdout", json_object_get(observation, "stdout"),
                   "stdout_base64", json_object_get(observation, "stdout_base64"), "exit",
                   json_object_get(observation, "exit"), "took_ms",
                   shaken ? NULL : json_integer(took_ms(observation)));
}

bool judgement_allows(const json_t *judgement, const json_t *observation, bool shaken) {
  int needed_ms = MAX(field_int(judgement, "lag_floor_ms"), field_int(judgement, "duration_ms"));
  return field_is(judgement, "answer", "allowed") && (shaken || needed_ms <= took_ms(observation));
}

/* The oracle saw only the beginning of what a stopped run would have printed. That can prove a
 * whole line wrong, but nothing else. */
static bool holds_for_beginning(const json_t *judgement, const json_t *observation) {
  const json_t *output = json_object_get(observation, "stdout");
  int whole_lines = 0;
  for (size_t i = 0; i < json_string_length(output); i++)
    whole_lines += json_string_value(output)[i] == '\n';
  return field_is(judgement, "answer", "forbidden") && field_int(judgement, "line") <= whole_lines;
}

static void set_undecided(json_t *observation, const char *reason) {
  json_object_update_new(observation,
                         json_pack("{ss ss}", "answer", "undecided", "reason", reason));
}

void observation_set_judgement(json_t *observation, json_t *judgement, bool shaken) {
  if (ended_by(observation, PROCESS_FLOODED) && !holds_for_beginning(judgement, observation)) {
    set_undecided(observation, "the runtime printed too much (raise --max-output)");
    return;
  }
  json_object_update(observation, judgement);
  if (!field_is(judgement, "answer", "allowed") || judgement_allows(judgement, observation, shaken))
    return;
  json_t *reason =
      field_int(judgement, "lag_floor_ms") > took_ms(observation)
          ? json_sprintf("this order needs a stall of %d ms, but the run took only %g ms",
                         field_int(judgement, "lag_floor_ms"), program_ms_of(observation))
          : json_sprintf("a timer fired early: this output takes at least %d ms, but the run took "
                         "only %g ms",
                         field_int(judgement, "duration_ms"), program_ms_of(observation));
  json_object_update_new(observation,
                         json_pack("{ss so}", "answer", "forbidden", "reason", reason));
}

bool observation_is_violation(const json_t *observation) {
  return field_is(observation, "answer", "forbidden") && !ended_by(observation, PROCESS_SIGNALLED);
}

/* A program may end itself with a signal. */
static bool is_crash(const json_t *observation) {
  return ended_by(observation, PROCESS_SIGNALLED) && !field_is(observation, "answer", "allowed");
}

static bool is_timeout(const json_t *observation) {
  return ended_by(observation, PROCESS_TIMED_OUT);
}

static bool is_undecided(const json_t *observation) {
  return field_is(observation, "answer", "undecided");
}

static bool is_calm_or_not_allowed(const json_t *observation) {
  return field_flag(observation, "calm") || !field_is(observation, "answer", "allowed");
}

static const json_t *find_observation(const json_t *entry, bool (*test)(const json_t *)) {
  size_t index;
  const json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    if (test(observation))
      return observation;
  }
  return NULL;
}

const char *observation_failure(const json_t *observation) {
  return observation_is_violation(observation) ? "violation"
         : is_crash(observation)               ? "crash"
         : is_timeout(observation)             ? "timeout"
                                               : NULL;
}

const json_t *entry_first_violation(const json_t *entry) {
  return find_observation(entry, observation_is_violation);
}

size_t entry_count_runs(const json_t *entry) {
  size_t runs = 0;
  for (size_t i = 0; i < field_count(entry, "observed"); i++)
    runs += field_int(json_array_get(json_object_get(entry, "observed"), i), "count");
  return runs;
}

void entry_doubt_violations(json_t *entry, const char *reason) {
  size_t index;
  json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    if (observation_is_violation(observation))
      set_undecided(observation, reason);
  }
}

/* Verdicts */

bool entry_lacks_calm_run(const json_t *entry) {
  return field_count(entry, "allowed") > 0 && !find_observation(entry, is_calm_or_not_allowed);
}

bool entry_has_wider_calm(const json_t *entry) {
  return field_int(entry, "calm_lag_ms") || field_flag(entry, "lacks_snapshot");
}

void entry_widen_calm(json_t *entry, int calm_lag_ms, bool lacks_snapshot) {
  json_object_update_new(entry, json_pack("{so* so*}", "calm_lag_ms",
                                          calm_lag_ms ? json_integer(calm_lag_ms) : NULL,
                                          "lacks_snapshot", lacks_snapshot ? json_true() : NULL));
  size_t index;
  json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    json_object_del(observation, "answer");
  }
}

void entry_set_verdict(json_t *entry, const char *verdict, const char *reason) {
  json_object_update_new(entry, json_pack("{ss ss so*}", "verdict", verdict, "gate",
                                          verdict_named(verdict)->gate, "reason",
                                          reason ? text_from(reason) : NULL));
}

void entry_set_invalid(json_t *entry, const char *reason) {
  entry_set_verdict(entry, "undecided", reason);
  json_object_set_new(entry, "invalid", json_true());
}

/* A listing that was cut short may lack calm outcomes that the runs have shown. */
static bool varies(const json_t *entry) {
  size_t calm_observed = 0;
  size_t index;
  const json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    calm_observed += field_flag(observation, "calm") && !field_flag(observation, "reformatted");
  }
  return field_count(entry, "allowed") > 1 || calm_observed > 1;
}

void entry_conclude(json_t *entry, bool may_be_implausible, double timeout_seconds,
                    int duration_ms) {
  g_autofree char *reason = NULL;
  const json_t *culprit;
  if (entry_first_violation(entry)) {
    entry_set_verdict(entry, "violation", NULL);
  } else if ((culprit = find_observation(entry, is_crash))) {
    int number = field_int(culprit, "signal");
    reason = g_strdup_printf("the runtime died of signal %d (%s)", number, strsignal(number));
    entry_set_verdict(entry, "crash", reason);
  } else if (find_observation(entry, is_timeout) && duration_ms >= timeout_seconds * 1000) {
    reason =
        g_strdup_printf("the program waits for %g s, and was stopped after %g (raise --timeout)",
                        duration_ms / 1000.0, timeout_seconds);
    entry_set_verdict(entry, "undecided", reason);
  } else if (find_observation(entry, is_timeout)) {
    reason = g_strdup_printf("still running after %g s (see --timeout)", timeout_seconds);
    entry_set_verdict(entry, "timeout", reason);
  } else if ((culprit = find_observation(entry, is_undecided))) {
    entry_set_verdict(entry, "undecided", field_text(culprit, "reason"));
  } else if (may_be_implausible && entry_lacks_calm_run(entry)) {
    entry_set_verdict(entry, "implausible",
                      "every run gave an order that needs a stall or a slow kernel "
                      "(on a slow build, raise --calm-lag)");
  } else {
    entry_set_verdict(entry, varies(entry) ? "variance" : "agreement", NULL);
  }
}
