#include "runner/questions.h"

#include "runner/fields.h"

json_t *list_parameters(lc_scope scope) {
  return json_pack("{sb si sI}", "calm_only", scope.calm_only, "max_lag_ms", scope.max_lag_ms,
                   "stop_after", (json_int_t)scope.stop_after);
}

static json_t *outcome_to_json(const lc_outcome *outcome) {
  json_t *object = json_object();
  field_set_bytes(object, "stdout", outcome->output, outcome->length);
  json_object_update_new(object, json_pack("{si si sb si}", "exit", outcome->exit_code, "lag_ms",
                                           outcome->lag_ms, "calm", outcome->calm, "duration_ms",
                                           outcome->duration_ms));
  if (outcome->uncertain)
    json_object_set_new(object, "uncertain", json_true());
  return object;
}

static json_t *answer_list(lc_oracle *oracle, const json_t *parameters) {
  lc_scope scope = {.calm_only = field_flag(parameters, "calm_only"),
                    .max_lag_ms = field_int(parameters, "max_lag_ms"),
                    .stop_after = field_int(parameters, "stop_after")};
  lc_listing listing = lc_oracle_list(oracle, scope);
  json_t *outcomes = json_array();
  for (size_t i = 0; i < listing.count; i++)
    json_array_append_new(outcomes, outcome_to_json(&listing.outcomes[i]));
  json_t *reason = !listing.complete && listing.reason ? text_from(listing.reason) : NULL;
  return json_pack("{sb so* sb so* so sI so}", "complete", listing.complete, "inexact",
                   listing.inexact ? json_true() : NULL, "can_end", listing.can_end, "reason",
                   reason, "outcomes", outcomes, "steps", (json_int_t)listing.steps, "apis",
                   texts_from(lc_oracle_apis(oracle)));
}

const Question QUESTION_LIST = {
    answer_list, "{\"complete\": false, \"outcomes\": [], \"steps\": 0, \"apis\": []}"};

static json_t *forbidden_to_json(const lc_judgement *judgement) {
  json_t *lines = json_array();
  json_t *exits = json_array();
  for (size_t i = 0; i < judgement->allowed_next_count; i++) {
    const lc_next *next = &judgement->allowed_next[i];
    if (next->line)
      json_array_append_new(lines, text_from(next->line));
    else
      json_array_append_new(exits, json_integer(next->exit_code));
  }
  json_t *found = judgement->found ? text_from(judgement->found) : json_null();
  return json_pack("{ss sI so so so}", "answer", "forbidden", "line", (json_int_t)judgement->line,
                   "found", found, "allowed_next", lines, "allowed_exits", exits);
}

json_t *judgement_to_json(const lc_judgement *judgement) {
  if (judgement->answer == LC_FORBIDDEN)
    return forbidden_to_json(judgement);
  if (judgement->answer == LC_UNDECIDED)
    return json_pack("{ss so}", "answer", "undecided", "reason", text_from(judgement->reason));
  json_t *duration = judgement->duration_ms ? json_integer(judgement->duration_ms) : NULL;
  return json_pack("{ss si si sb sb so* so*}", "answer", "allowed", "lag_ms", judgement->lag_ms,
                   "lag_floor_ms", judgement->lag_floor_ms, "calm", judgement->calm, "reformatted",
                   judgement->reformatted, "cut_short", judgement->cut_short ? json_true() : NULL,
                   "duration_ms", duration);
}

static json_t *answer_judge(lc_oracle *oracle, const json_t *parameters) {
  g_autoptr(GString) output = field_bytes(parameters, "stdout");
  int took_ms =
      json_object_get(parameters, "took_ms") ? field_int(parameters, "took_ms") : G_MAXINT32;
  lc_judgement judgement = lc_oracle_judge_timed(oracle, output->str, output->len,
                                                 field_int(parameters, "exit"), took_ms);
  return judgement_to_json(&judgement);
}

const Question QUESTION_JUDGE = {answer_judge, "{\"answer\": \"undecided\"}"};
