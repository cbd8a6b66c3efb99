#include "harness/report/changes.h"

#include "runner/fields.h"

/* An incomplete listing cannot show that an outcome is missing, but a judgement of it can. Each may
 * take a second, so only this many are asked for. */
#define MAX_JUDGEMENTS 16

static json_t *ask(const Side *side, const Question *question, const json_t *parameters,
                   GError **error) {
  oracle_child_send(side->oracle, question, &side->release, parameters);
  return oracle_child_receive(side->oracle, error);
}

bool side_list(Side *side, lc_scope scope, GError **error) {
  json_auto_t *parameters = list_parameters(scope);
  side->listing = ask(side, &QUESTION_LIST, parameters, error);
  return side->listing != NULL;
}

void side_clear(Side *side) {
  g_clear_pointer(&side->oracle, oracle_child_free);
  g_clear_pointer(&side->listing, json_decref);
}

static char *key_of(const json_t *outcome) {
  g_autoptr(GString) output = field_bytes(outcome, "stdout");
  g_string_append_printf(output, " %d", field_int(outcome, "exit"));
  return g_compute_checksum_for_string(G_CHECKSUM_SHA256, output->str, output->len);
}

/* A judgement that is undecided uses up the rest, since each could take as long. */
static bool is_proven_missing(const Side *side, const json_t *unlisted, int *judgements_left) {
  if (field_flag(side->listing, "complete"))
    return true;
  if (*judgements_left == 0)
    return false;
  json_auto_t *judgement = ask(side, &QUESTION_JUDGE, unlisted, NULL);
  bool forbidden = field_is(judgement, "answer", "forbidden");
  bool decided = forbidden || field_is(judgement, "answer", "allowed");
  *judgements_left = decided ? *judgements_left - 1 : 0;
  return forbidden;
}

json_t *side_only_outcomes(const Side *side, const Side *other, int *shared) {
  g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  size_t index;
  json_t *outcome;
  json_array_foreach(json_object_get(other->listing, "outcomes"), index, outcome) {
    g_hash_table_add(keys, key_of(outcome));
  }
  json_t *only = json_array();
  int in_both = 0;
  int judgements_left = MAX_JUDGEMENTS;
  json_array_foreach(json_object_get(side->listing, "outcomes"), index, outcome) {
    g_autofree char *key = key_of(outcome);
    if (g_hash_table_contains(keys, key))
      in_both++;
    else if (!field_flag(outcome, "uncertain") &&
             is_proven_missing(other, outcome, &judgements_left))
      json_array_append(only, outcome);
  }
  if (shared)
    *shared = in_both;
  return only;
}

json_t *sides_doubt(const Side *a, const Side *b) {
  return json_object_get((field_flag(a->listing, "complete") ? b : a)->listing, "reason");
}
