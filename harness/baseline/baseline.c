#include "harness/baseline/baseline.h"

#include <string.h>

#include "harness/support/text.h"
#include "harness/verdicts/entry.h"
#include "runner/error.h"
#include "runner/fields.h"

/* Reading */

static const char schema[] = {
#include "baseline.schema.json.inc"
};

static bool check_profile(const json_t *baseline, json_t *path, GError **error) {
  ProfileChoice choice = baseline_profile(baseline, (ProfileChoice){0});
  lc_release release;
  const char *problem = lc_release_parse(choice.node, choice.libuv, &release);
  if (!problem)
    return true;
  json_array_append_new(path, json_string("profile"));
  return fail(error, "%s", problem);
}

const DocumentKind BASELINE_DOCUMENT = {
    .noun = "baseline", .format = 1, .schema = schema, .max_mib = 256, .check = check_profile};

ProfileChoice baseline_profile(const json_t *baseline, ProfileChoice choice) {
  const json_t *profile = json_object_get(baseline, "profile");
  if (choice.node)
    return choice;
  return (ProfileChoice){field_text(profile, "node"),
                         choice.libuv ? choice.libuv : field_text(profile, "libuv")};
}

/* Reviewing */

static bool lists_verdict(const json_t *listed, const char *verdict) {
  const json_t *others = json_object_get(listed, "other_verdicts");
  for (size_t i = 0; i < json_array_size(others); i++)
    if (strcmp(json_string_value(json_array_get(others, i)), verdict) == 0)
      return true;
  return field_is(listed, "verdict", verdict);
}

static json_t *unlisted_verdict(const json_t *listed, const char *verdict) {
  if (!verdict || lists_verdict(listed, verdict))
    return NULL;
  return json_sprintf("listed as %s, not as %s", field_text(listed, "verdict"), verdict);
}

/* How a failure departs from its listing, or NULL. Each run counts: a known wrong output must not
 * hide a new crash. */
static json_t *departure(const json_t *entry, const json_t *listed) {
  json_t *message = unlisted_verdict(listed, field_text(entry, "verdict"));
  for (size_t i = 0; !message && i < field_count(entry, "observed"); i++) {
    const json_t *observation = json_array_get(json_object_get(entry, "observed"), i);
    message = unlisted_verdict(listed, observation_failure(observation));
    if (!message && observation_is_violation(observation) && !field_is(listed, "outputs", "any") &&
        !find_outcome(json_object_get(listed, "outputs"), observation))
      message = json_string("listed, but not with this output");
  }
  return message;
}

static void set_review(json_t *entry, const char *gate, const char *status, json_t *message) {
  json_object_update_new(entry, json_pack("{ss s{ss so}}", "gate", gate, "baseline", "status",
                                          status, "message", message));
}

void baseline_review(json_t *entry, void *baseline) {
  const json_t *listed =
      json_object_get(json_object_get(baseline, "failures"), field_text(entry, "name"));
  if (!listed)
    return;
  if (field_is(entry, "gate", "fail")) {
    json_t *message = departure(entry, listed);
    if (message)
      set_review(entry, "fail", "changed", message);
    else
      set_review(entry, "pass", "known", json_sprintf("known: %s", field_text(listed, "reason")));
  } else if (field_is(entry, "gate", "pass") && !field_flag(listed, "intermittent")) {
    set_review(entry, "fail", "fixed",
               json_string("listed as a failure, but it passes now; remove it from the baseline"));
  }
}

json_t *baseline_run(const char *path, GateSettings settings, Suite *suite,
                     const Selector *selector, GError **error) {
  json_auto_t *baseline = document_load(&BASELINE_DOCUMENT, path, error);
  if (!baseline)
    return NULL;
  g_autoptr(GString) words = g_string_new(settings.reproduce_words);
  append_shell_word(words, "--baseline");
  append_shell_word(words, path);
  settings.reproduce_words = words->str;
  settings.profile = baseline_profile(baseline, settings.profile);
  settings.reviewer = (Reviewer){baseline_review, baseline};
  json_t *report = gate_run(&settings, suite, selector, error);
  if (report) {
    g_autofree char *text = json_dumps(baseline, JSON_SORT_KEYS);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    json_object_set_new(report, "baseline", json_string(digest));
  }
  return report;
}
