/* The sentences that the text and the page share. */
#include "harness/explain/formats.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "runner/fields.h"

void explain_heading(GString *out, const json_t *result) {
  if (field_text(result, "answer")) {
    describe_judgement(out, result);
    return;
  }
  describe_scope(g_string_append(out, field_flag(result, "complete") ? "" : "At least "), result,
                 (size_t)field_int(result, "outcome_count"));
  describe_profile(g_string_append(out, " on "), json_object_get(result, "profile"));
  g_string_append_c(out, '\n');
}

void explain_likenesses(GString *out, const json_t *result) {
  const json_t *mistakes = json_object_get(json_object_get(result, "explanation"), "mistakes");
  if (json_array_size(mistakes) > 0) {
    describe_mistakes(out, mistakes);
    g_string_append_c(out, '\n');
  }
  if (json_object_get(result, "allowed_on")) {
    size_t start = out->len;
    describe_other_releases(out, json_object_get(result, "allowed_on"));
    out->str[start] = g_ascii_toupper(out->str[start]);
    g_string_append(out, ".\n");
  }
}

static void append_remark(GString *out, const char *before, const json_t *result, const char *key) {
  if (!field_text(result, key))
    return;
  append_field(g_string_append(out, before), result, key);
  g_string_append(out, ".\n");
}

void explain_caveats(GString *out, const json_t *result) {
  int hidden = field_int(result, "outcome_count") - (int)field_count(result, "outcomes");
  if (hidden > 0)
    g_string_append_printf(out, "Left out: %d more outcome%s, with %s forks%s.\n", hidden,
                           plural((size_t)hidden), hidden == 1 ? "its" : "their",
                           field_text(result, "unexplained") ? "" : " (raise --max-timelines)");
  if (field_flag(result, "hides_jobs"))
    g_string_append(out, "Left out: ticks and promise jobs of Node's own that print nothing.\n");
  append_remark(out, "A timeline is missing: ", result, "unexplained");
  if (!field_text(result, "answer"))
    append_remark(out, "There may be other outcomes: ", result, "reason");
}
