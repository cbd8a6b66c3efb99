#include "harness/verdicts/other_releases.h"

#include <string.h>

#include "harness/explain/questions.h"
#include "harness/verdicts/entry.h"
#include "harness/verdicts/profile.h"
#include "runner/fields.h"

/* A runtime that is wrong in many ways has only its first few outputs put to other releases. */
#define MAX_COMPARED_OUTPUTS 5

static void ask_next_release(Comparison *comparison);

static json_t *subject_of(const Comparison *comparison) {
  return json_array_get(comparison->observed, comparison->observation);
}

static bool ran_out_of_time(const json_t *judgement) {
  const char *reason = field_text(judgement, "reason");
  return reason && strstr(reason, "--max-seconds");
}

/* An error here is a program that this release cannot parse, and so does not allow. */
static void on_judged(json_t *judgement, G_GNUC_UNUSED const GError *error, void *data) {
  Comparison *comparison = data;
  json_t *subject = subject_of(comparison);
  if (ran_out_of_time(judgement)) { /* Each further release could take as long. */
    json_object_del(subject, "allowed_on");
    comparison->done(comparison->data);
    return;
  }
  size_t count;
  const lc_release *release = &lc_releases(&count)[comparison->release];
  const char *next = ++comparison->release < count ? release[1].node : NULL;
  if (judgement_allows(judgement, subject, comparison->shaken))
    spans_add(json_object_get(subject, "allowed_on"), release->node, next);
  if (next) {
    ask_next_release(comparison);
    return;
  }
  comparison->observation++;
  comparison_start(comparison);
}

static void ask_next_release(Comparison *comparison) {
  size_t count;
  json_auto_t *outcome = observation_question(subject_of(comparison), comparison->shaken);
  oracle_child_ask(comparison->oracle, &QUESTION_JUDGE, &lc_releases(&count)[comparison->release],
                   outcome, on_judged, comparison);
}

static void on_explained(json_t *explanation, G_GNUC_UNUSED const GError *error, void *data) {
  if (field_text(explanation, "summary"))
    json_object_set(subject_of(data), "explanation", explanation);
  ask_next_release(data);
}

void comparison_start(Comparison *comparison) {
  while (subject_of(comparison) && !observation_is_violation(subject_of(comparison)))
    comparison->observation++;
  if (!subject_of(comparison) || comparison->compared++ == MAX_COMPARED_OUTPUTS) {
    comparison->done(comparison->data);
    return;
  }
  json_object_set_new(subject_of(comparison), "allowed_on", json_array());
  comparison->release = 0;
  if (comparison->explained_on)
    oracle_child_ask(comparison->oracle, &QUESTION_PARTING, comparison->explained_on,
                     subject_of(comparison), on_explained, comparison);
  else
    ask_next_release(comparison);
}
