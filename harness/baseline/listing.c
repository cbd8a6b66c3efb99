#include "harness/baseline/listing.h"

#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "harness/verdicts/entry.h"
#include "harness/verdicts/summary.h"
#include "runner/fields.h"

#define UNREVIEWED "Unreviewed: "

/* If fewer of a case's allowed runs than one in this many are calm, a gate will soon see none. */
#define RARELY_CALM 4

typedef struct {
  json_t *verdicts; /* A set: the ways in which it failed */
  json_t *outputs;  /* The distinct forbidden ones */
  GString *reason;  /* For the first failure */
  size_t allowed_runs;
  size_t calm_runs;
  bool could_be_calm;
  bool is_race; /* Node itself has several calm outcomes. */
  bool passed;  /* In some round */
} Findings;

static void add_verdict(Findings *findings, const char *verdict) {
  if (verdict)
    json_object_set_new(findings->verdicts, verdict, json_true());
}

static void add_observation(Findings *findings, const json_t *observation) {
  add_verdict(findings, observation_failure(observation));
  if (field_is(observation, "answer", "allowed")) {
    findings->allowed_runs += field_int(observation, "count");
    findings->calm_runs += field_flag(observation, "calm") ? field_int(observation, "count") : 0;
  }
  if (!observation_is_violation(observation) || find_outcome(findings->outputs, observation))
    return;
  if (findings->reason->len == 0)
    describe_divergence(findings->reason, observation);
  json_array_append_new(findings->outputs,
                        json_pack("{sO sO* sO}", "stdout", json_object_get(observation, "stdout"),
                                  "stdout_base64", json_object_get(observation, "stdout_base64"),
                                  "exit", json_object_get(observation, "exit")));
}

static void add_entry(Findings *findings, const json_t *entry) {
  for (size_t i = 0; i < field_count(entry, "observed"); i++)
    add_observation(findings, json_array_get(json_object_get(entry, "observed"), i));
  findings->could_be_calm |= field_text(entry, "title") && field_count(entry, "allowed");
  findings->is_race |= field_count(entry, "allowed") > 1;
  findings->passed |= field_is(entry, "gate", "pass");
  if (!field_is(entry, "gate", "fail"))
    return;
  add_verdict(findings, field_text(entry, "verdict"));
  if (findings->reason->len == 0)
    append_field(findings->reason, entry, "reason");
}

static void add_rare_calm(Findings *findings) {
  if (!findings->could_be_calm || findings->calm_runs * RARELY_CALM >= findings->allowed_runs)
    return;
  add_verdict(findings, "implausible");
  if (findings->reason->len == 0)
    g_string_append(findings->reason, "most runs give an order that needs a stall");
}

static void add_old_verdicts(Findings *findings, const json_t *old) {
  add_verdict(findings, field_text(old, "verdict"));
  const json_t *others = json_object_get(old, "other_verdicts");
  for (size_t i = 0; i < json_array_size(others); i++)
    add_verdict(findings, json_string_value(json_array_get(others, i)));
}

static bool varies(const Findings *findings) {
  /* Every run of an implausible case is allowed. */
  bool some_run_was_right =
      findings->allowed_runs && !json_object_get(findings->verdicts, "implausible");
  return findings->passed || some_run_was_right || json_object_size(findings->verdicts) > 1 ||
         json_array_size(findings->outputs) > 1;
}

static json_t *listing_from(const Findings *findings, const json_t *old, bool erratic) {
  json_auto_t *verdicts = json_array();
  for (const Verdict *verdict = VERDICTS; verdict->name; verdict++)
    if (json_object_get(findings->verdicts, verdict->name))
      json_array_append_new(verdicts, json_string(verdict->name));
  json_t *first = json_incref(json_array_get(verdicts, 0));
  json_array_remove(verdicts, 0);
  json_t *reason = old && !listing_is_unreviewed(old)
                       ? json_incref(json_object_get(old, "reason"))
                       : json_sprintf(UNREVIEWED "%s", findings->reason->str);
  /* A race that a runtime gets wrong has other wrong results, even if no run here gave one. */
  bool any_output = erratic || (findings->is_race && json_array_size(findings->outputs) > 0);
  return json_pack("{so sO* so so so*}", "verdict", first, "other_verdicts",
                   json_array_size(verdicts) ? verdicts : NULL, "reason", reason, "outputs",
                   any_output ? json_string("any") : json_incref(findings->outputs), "intermittent",
                   erratic ? json_true() : NULL);
}

json_t *listing_new(const json_t *entries, json_t *old) {
  json_auto_t *verdicts = json_object();
  json_auto_t *outputs = json_array();
  g_autoptr(GString) reason = g_string_new(NULL);
  Findings findings = {.verdicts = verdicts, .outputs = outputs, .reason = reason};
  for (size_t i = 0; i < json_array_size(entries); i++)
    add_entry(&findings, json_array_get(entries, i));
  add_rare_calm(&findings);

  /* No number of runs shows that a rare failure has gone, so only a person removes one. Nor does
   * a case that was skipped or undecided show anything. */
  bool was_intermittent = field_flag(old, "intermittent");
  if (json_object_size(verdicts) == 0)
    return was_intermittent || !findings.passed ? json_incref(old) : NULL;
  if (was_intermittent)
    add_old_verdicts(&findings, old);
  return listing_from(&findings, old, was_intermittent || varies(&findings));
}

bool listing_is_unreviewed(const json_t *listing) {
  return g_str_has_prefix(field_text(listing, "reason"), UNREVIEWED);
}
