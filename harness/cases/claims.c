#include "harness/cases/claims.h"

#include <string.h>

#include "harness/support/lines.h"
#include "harness/text/describe.h"
#include "runner/fields.h"

/* A run is rarely stalled for this long, so an order that needs it fails the gate in practice. It
 * is what a gap of 100 ms leaves after the clock's rounding. */
#define LAG_THAT_FAILS_MS 95

/* Claims */

static bool applies(const Claim *claim, const json_t *finding) {
  lc_release release = {0};
  g_strlcpy(release.node, field_text(finding, "node"), sizeof release.node);
  g_strlcpy(release.libuv, field_text(finding, "libuv"), sizeof release.libuv);
  return range_holds(&claim->range, &release) &&
         !(claim->without_io_uring && lc_release_may_use_io_uring(&release));
}

static bool fits(const Claim *claim, const json_t *outcome) {
  if (claim->kind == CLAIM_EXIT)
    return field_int(outcome, "exit") == claim->exit_code;
  json_auto_t *lines = lines_of(outcome);
  if (claim->exact)
    return json_equal(lines, claim->lines);
  size_t matched = 0;
  for (size_t i = 0; i < json_array_size(lines); i++)
    matched += json_equal(json_array_get(lines, i), json_array_get(claim->lines, matched));
  return matched == json_array_size(claim->lines);
}

/* The first outcome in the claim's scope that does, or does not, fit it. One that the release may
 * lack can bear a claim out, but cannot refute it. */
static const json_t *find_example(const Claim *claim, const json_t *finding, bool fitting,
                                  bool refutes) {
  size_t index;
  const json_t *outcome;
  json_array_foreach(json_object_get(finding, "outcomes"), index, outcome) {
    if ((!claim->calmly || field_flag(outcome, "calm")) && fits(claim, outcome) == fitting &&
        !(refutes && field_flag(outcome, "uncertain")))
      return outcome;
  }
  return NULL;
}

static void report(json_t *problems, const char *what, const json_t *finding,
                   const json_t *outcome) {
  g_autoptr(GString) text = g_string_new(what);
  describe_profile(g_string_append(text, " on "), finding);
  if (outcome) {
    describe_outcome(g_string_append(text, ": the oracle allows "), outcome, 0);
    g_string_append_printf(text, " at a lag of %d ms%s", field_int(outcome, "lag_ms"),
                           field_flag(outcome, "calm") ? "" : ", not calmly");
  }
  json_array_append_new(problems, text_from(text->str));
}

/* Reports only the first release on which it fails. */
static void check_claim(const Claim *claim, const json_t *findings, json_t *problems) {
  bool must_occur = claim->kind == CLAIM_SOMETIMES || claim->kind == CLAIM_EXIT;
  bool applied = false;
  size_t index;
  const json_t *finding;
  json_array_foreach(findings, index, finding) {
    if (!applies(claim, finding))
      continue;
    applied = true;
    const json_t *example =
        must_occur ? NULL : find_example(claim, finding, claim->kind == CLAIM_NEVER, true);
    bool needs_one = must_occur || (claim->kind == CLAIM_ALWAYS && field_flag(finding, "inexact"));
    if (!example && (!needs_one || find_example(claim, finding, true, false)))
      continue;
    g_autofree char *what = g_strdup_printf(example ? "the claim on line %d is false"
                                                    : "no outcome bears out the claim on line %d",
                                            claim->line);
    report(problems, what, finding, example);
    return;
  }
  if (!applied)
    json_array_append_new(
        problems, json_sprintf("the claim on line %d is for no release in range", claim->line));
}

static bool exit_is_claimed(const Header *header, const json_t *finding, const json_t *outcome) {
  bool any_applies = false;
  for (guint i = 0; i < header->claims->len; i++) {
    const Claim *claim = &g_array_index(header->claims, Claim, i);
    if (claim->kind != CLAIM_EXIT || !applies(claim, finding))
      continue;
    if (fits(claim, outcome))
      return true;
    any_applies = true;
  }
  return !any_applies && field_int(outcome, "exit") == 0;
}

void check_claims(const Header *header, const json_t *findings, json_t *problems) {
  for (guint i = 0; i < header->claims->len; i++)
    check_claim(&g_array_index(header->claims, Claim, i), findings, problems);
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *finding = json_array_get(findings, i);
    for (size_t k = 0; k < field_count(finding, "outcomes"); k++) {
      const json_t *outcome = json_array_get(json_object_get(finding, "outcomes"), k);
      if (!field_flag(outcome, "uncertain") && !exit_is_claimed(header, finding, outcome)) {
        report(problems, "no 'exit:' line gives the exit code", finding, outcome);
        return;
      }
    }
  }
}

/* Needs */

/* The name under which an API is listed, or NULL if it goes without saying. */
static char *need_for(const char *api) {
  static const char *const implied[] = {"console", "process", "global", "require", "module", NULL};
  if (g_strv_contains(implied, api))
    return NULL;
  return g_str_has_prefix(api, "clear") ? g_strconcat("set", api + strlen("clear"), NULL)
                                        : g_strdup(api);
}

void check_needs(const Header *header, const json_t *findings, json_t *problems) {
  json_auto_t *used = json_object();
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *apis = json_object_get(json_array_get(findings, i), "apis");
    for (size_t k = 0; k < json_array_size(apis); k++) {
      g_autofree char *need = need_for(json_string_value(json_array_get(apis, k)));
      if (need)
        json_object_set(used, need, json_true());
    }
  }
  size_t index;
  const json_t *value;
  json_array_foreach(header->needs, index, value) {
    if (json_object_del(used, json_string_value(value)) < 0)
      json_array_append_new(problems, json_sprintf("'needs' names %s, which the case does not use",
                                                   json_string_value(value)));
  }
  const char *need;
  json_object_foreach(used, need, value) {
    json_array_append_new(problems, json_sprintf("the case uses %s, which 'needs' lacks", need));
  }
}

/* Failing */

/* From each distinct line to the number of times that it is printed. */
static json_t *tally_lines(const json_t *outcome, double *orders) {
  json_auto_t *lines = lines_of(outcome);
  json_t *tally = json_object();
  *orders = 1;
  for (size_t i = 0; i < json_array_size(lines); i++) {
    const char *line = json_string_value(json_array_get(lines, i));
    int times = field_int(tally, line) + 1;
    json_object_set_new(tally, line, json_integer(times));
    *orders = *orders * (double)(i + 1) / times;
  }
  return tally;
}

static bool forbids_an_order_of(const json_t *outcome, const json_t *outcomes) {
  double orders;
  json_auto_t *tally = tally_lines(outcome, &orders);
  double allowed = 0;
  for (size_t i = 0; i < json_array_size(outcomes); i++) {
    const json_t *other = json_array_get(outcomes, i);
    double unused;
    json_auto_t *other_tally = tally_lines(other, &unused);
    allowed += json_equal(tally, other_tally) && field_int(other, "lag_ms") < LAG_THAT_FAILS_MS &&
               field_int(other, "exit") == field_int(outcome, "exit");
  }
  return allowed < orders;
}

void check_can_fail(const Header *header, const json_t *findings, json_t *problems) {
  /* A line that must not be printed is in no outcome, so only the header can tell of it. */
  for (guint i = 0; i < header->claims->len; i++) {
    const Claim *claim = &g_array_index(header->claims, Claim, i);
    if (claim->kind == CLAIM_NEVER && !claim->calmly)
      return;
  }
  for (size_t i = 0; i < json_array_size(findings); i++) {
    const json_t *outcomes = json_object_get(json_array_get(findings, i), "outcomes");
    for (size_t k = 0; k < json_array_size(outcomes); k++)
      if (forbids_an_order_of(json_array_get(outcomes, k), outcomes))
        return;
  }
  json_array_append_new(problems, json_string("the case forbids no order of its lines, and has no "
                                              "'never:' claim, so no runtime can fail it"));
}
