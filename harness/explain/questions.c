#include "harness/explain/questions.h"

#include <stdlib.h>
#include <time.h>

#include "harness/explain/blame.h"
#include "harness/explain/tree.h"
#include "runner/fields.h"

#define ROWS_AFTER_PARTING 6

static const struct {
  const char *id;
  const char *words;
} mistakes[LC_MISTAKE_COUNT] = {
    [LC_MISTAKE_TICKS_AS_MICROTASKS] = {"ticks-as-microtasks", "treats ticks as microtasks"},
    [LC_MISTAKE_MICROTASKS_BEFORE_TICKS] = {"microtasks-before-ticks",
                                            "runs microtasks before ticks"},
    [LC_MISTAKE_NO_DRAIN_BETWEEN_TIMERS] = {"no-drain-between-timers",
                                            "runs no ticks or microtasks between two timers"},
    [LC_MISTAKE_NO_DRAIN_BETWEEN_IMMEDIATES] = {"no-drain-between-immediates",
                                                "runs no ticks or microtasks between two "
                                                "immediates"},
    [LC_MISTAKE_IMMEDIATES_AS_TIMEOUTS] = {"immediates-as-timeouts",
                                           "treats immediates as zero timeouts"},
    [LC_MISTAKE_CLOSE_AS_TICK] = {"close-as-tick", "runs close callbacks as ticks"},
};

static double seconds_since(clock_t start) {
  return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static lc_judgement judge(lc_oracle *oracle, const GString *output, const json_t *outcome) {
  return lc_oracle_judge(oracle, output->str, output->len, field_int(outcome, "exit"));
}

static lc_timeline timeline_of(lc_oracle *oracle, const json_t *outcome) {
  g_autoptr(GString) output = field_bytes(outcome, "stdout");
  lc_judgement judgement = judge(oracle, output, outcome);
  if (judgement.answer == LC_ALLOWED)
    return lc_oracle_timeline(oracle);
  return (lc_timeline){.reason = judgement.reason ? judgement.reason : "it is not allowed"};
}

/* The whole answer has the time of one question, so no timeline is begun after half of that. */
static json_t *answer_timelines(lc_oracle *oracle, const json_t *parameters) {
  clock_t start = clock();
  g_autoptr(GPtrArray) runs = g_ptr_array_new_with_free_func((GDestroyNotify)run_free);
  json_t *outcomes = json_array();
  json_t *answer = json_pack("{so}", "outcomes", outcomes);
  size_t index;
  json_t *outcome;
  json_array_foreach(json_object_get(parameters, "outcomes"), index, outcome) {
    lc_timeline run = seconds_since(start) < lc_oracle_options(oracle).limits.seconds / 2
                          ? timeline_of(oracle, outcome)
                          : (lc_timeline){.reason = "time ran out (--max-seconds)"};
    if (run.reason) {
      json_object_set_new(answer, "reason", text_from(run.reason));
      break;
    }
    if (run_hides_jobs(&run))
      json_object_set_new(answer, "hides_jobs", json_true());
    g_ptr_array_add(runs, run_copy(&run));
    json_array_append(outcomes, outcome);
  }
  if (runs->len > 0)
    json_object_set_new(answer, "timeline",
                        tree_of(runs, outcomes, (size_t)field_int(parameters, "max_rows")));
  return answer;
}

const Question QUESTION_TIMELINES = {answer_timelines, "{\"outcomes\": []}"};

/* A mistake accounts for an output only if it gives that in a calm run. */
static json_t *mistakes_that_give(lc_options options, const GString *output,
                                  const json_t *observation) {
  json_t *found = json_array();
  options.limits.seconds /= 2 * LC_MISTAKE_COUNT;
  for (options.mistake = 1; options.mistake < LC_MISTAKE_COUNT; options.mistake++) {
    g_autofree char *error = NULL;
    lc_oracle *mistaken = lc_oracle_new(&options, &error);
    lc_judgement judgement = mistaken ? judge(mistaken, output, observation) : (lc_judgement){0};
    if (judgement.answer == LC_ALLOWED && judgement.calm)
      json_array_append_new(found, json_pack("{ss ss}", "id", mistakes[options.mistake].id, "words",
                                             mistakes[options.mistake].words));
    lc_oracle_free(mistaken);
  }
  return found;
}

/* Adds the rows from `*from` to a callback, and gives that its role. */
static void add_rows_to(json_t *rows, const Parting *parting, const lc_callback *callback,
                        const char *role, size_t *from, size_t max_rows) {
  if (!callback || run_index(parting->run, callback) < *from)
    return;
  size_t end = run_index(parting->run, callback) + 1;
  run_add_rows(rows, parting->run, *from, end, max_rows);
  json_object_set_new(json_array_get(rows, json_array_size(rows) - 1), "role", json_string(role));
  *from = end;
}

static json_t *timeline_around(const Parting *parting, size_t max_rows) {
  const lc_timeline *run = parting->run;
  json_t *rows = json_array();
  size_t from = 0;
  add_rows_to(rows, parting, parting->expected, "expected", &from, max_rows);
  add_rows_to(rows, parting, parting->early, "early", &from, max_rows);
  run_add_rows(rows, run, from, run->ran, from ? MIN(max_rows, ROWS_AFTER_PARTING) : max_rows);
  return json_pack("{so so*}", "rows", rows, "exit",
                   run->ends ? json_integer(run->exit_code) : NULL);
}

static json_t *answer_parting(lc_oracle *oracle, const json_t *parameters) {
  g_autoptr(GString) output = field_bytes(parameters, "stdout");
  lc_judgement judgement = judge(oracle, output, parameters);
  lc_timeline run = judgement.answer == LC_FORBIDDEN
                        ? lc_oracle_timeline(oracle)
                        : (lc_timeline){.reason = "the output was not found to be forbidden"};
  if (run.reason)
    return json_pack("{so}", "reason", text_from(run.reason));
  Parting parting = parting_find(&run, &judgement, output, field_int(parameters, "exit"));
  json_t *answer =
      json_pack("{so so so}", "summary", parting_summary(&parting), "rules", blame_rules(&parting),
                "mistakes", mistakes_that_give(lc_oracle_options(oracle), output, parameters));
  size_t max_rows = (size_t)field_int(parameters, "max_rows");
  if (max_rows > 0)
    json_object_update_new(answer,
                           json_pack("{so so}", "waiting", run_waiting(&run, parting.moment),
                                     "timeline", timeline_around(&parting, max_rows)));
  if (max_rows > 0 && run_hides_jobs(&run))
    json_object_set_new(answer, "hides_jobs", json_true());
  return answer;
}

const Question QUESTION_PARTING = {answer_parting, "{}"};
