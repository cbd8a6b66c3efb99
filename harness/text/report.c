#include "harness/text/report.h"

#include "harness/cases/suite.h"
#include "harness/shake/tally.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "harness/verdicts/entry.h"
#include "harness/verdicts/summary.h"
#include "runner/fields.h"

#define VERDICT_WIDTH 12
#define UNDER_NAME "             "
#define UNDER_FAILURE "    "

#define RED "31"
#define GREEN "32"
#define YELLOW "33"
#define BOLD "1"
#define FAINT "2"

/* `style` is NULL for none. */
static void append_styled(GString *out, const char *style, const char *text, int width) {
  if (style)
    g_string_append_printf(out, "\033[%sm%-*s\033[0m", style, width, text);
  else
    g_string_append_printf(out, "%-*s", width, text);
}

static const char *style_of(const json_t *entry) {
  return field_is(entry, "gate", "pass")   ? GREEN
         : field_is(entry, "gate", "fail") ? RED
         : field_is(entry, "gate", "skip") ? FAINT
                                           : YELLOW;
}

static void append_verdict(GString *out, const json_t *entry, bool colour, int width) {
  g_autoptr(GString) verdict = g_string_new(NULL);
  append_field(verdict, entry, "verdict");
  append_styled(out, colour ? style_of(entry) : NULL, verdict->str, width);
  append_field(g_string_append_c(out, ' '), entry, "name");
}

/* A verdict for each case */

static bool has_remarkable_run(const json_t *entry) {
  size_t index;
  const json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    if (!field_flag(observation, "calm") || field_flag(observation, "reformatted"))
      return true;
  }
  return false;
}

static void append_remark(GString *out, const json_t *object, const char *key) {
  if (!field_text(object, key))
    return;
  append_field(g_string_append(out, " ("), object, key);
  g_string_append_c(out, ')');
}

static void append_row(GString *out, const json_t *entry, bool colour) {
  append_verdict(out, entry, colour, VERDICT_WIDTH);
  if (field_is(entry, "gate", "skip") || field_is(entry, "gate", "undecided"))
    append_remark(out, entry, "reason");
  if (field_is(entry, "gate", "pass"))
    append_remark(out, json_object_get(entry, "baseline"), "message");
  describe_wider_calm(out, entry);
  g_string_append_c(out, '\n');
  bool remarkable = entry_has_wider_calm(entry) || has_remarkable_run(entry) ||
                    field_count(entry, "allowed_any_lag") > 1;
  if (field_is(entry, "verdict", "variance") ||
      (field_is(entry, "verdict", "agreement") && remarkable))
    describe_orders(out, entry, UNDER_NAME);
}

/* Failures */

/* From the first rule of each failed case to the entries; "" stands for having no rule. */
static json_t *failures_by_rule(const json_t *report) {
  json_t *groups = json_object();
  size_t index;
  json_t *entry;
  json_array_foreach(json_object_get(report, "cases"), index, entry) {
    if (!field_is(entry, "gate", "fail"))
      continue;
    const char *first = json_string_value(json_array_get(json_object_get(entry, "rules"), 0));
    const char *id = first ? first : "";
    if (!json_object_get(groups, id))
      json_object_set_new(groups, id, json_array());
    json_array_append(json_object_get(groups, id), entry);
  }
  return groups;
}

static void append_failures(GString *out, const json_t *entries, bool colour) {
  for (size_t i = 0; i < json_array_size(entries); i++) {
    append_verdict(g_string_append(out, "\n  "), json_array_get(entries, i), colour, 0);
    describe_failure(g_string_append_c(out, '\n'), json_array_get(entries, i), UNDER_FAILURE);
  }
}

static void append_rule(GString *out, const json_t *rule, bool colour) {
  g_autoptr(GString) name = g_string_new("Rule ");
  append_field(name, rule, "id");
  append_remark(name, rule, "level");
  append_styled(g_string_append_c(out, '\n'), colour ? BOLD : NULL, name->str, 0);
  append_field(g_string_append(out, "\n  "), rule, "sentence");
  append_field(g_string_append(out, "\n  Source: "), rule, "source");
  g_string_append_c(out, '\n');
}

static void append_failures_by_rule(GString *out, const json_t *report, bool colour) {
  json_auto_t *groups = failures_by_rule(report);
  for (const char *const *level = RULE_LEVELS; *level; level++) {
    size_t index;
    const json_t *rule;
    json_array_foreach(json_object_get(report, "rules"), index, rule) {
      const json_t *entries = json_object_get(groups, field_text(rule, "id"));
      if (!entries || !field_is(rule, "level", *level))
        continue;
      append_rule(out, rule, colour);
      append_failures(out, entries, colour);
      json_object_del(groups, field_text(rule, "id"));
    }
  }
  const char *id;
  const json_t *entries;
  json_object_foreach(groups, id, entries) {
    append_styled(g_string_append_c(out, '\n'), colour ? BOLD : NULL, "Programs without a rule", 0);
    append_failures(g_string_append_c(out, '\n'), entries, colour);
  }
}

/* The whole */

void text_summary(GString *out, const json_t *report, bool colour) {
  const json_t *summary = json_object_get(report, "summary");
  Status status = report_status(report);
  const char *word = status == STATUS_PASSED      ? "Passed"
                     : status == STATUS_UNDECIDED ? "Undecided"
                                                  : "FAILED";
  const char *style = status == STATUS_PASSED ? GREEN : status == STATUS_UNDECIDED ? YELLOW : RED;
  append_styled(out, colour ? style : NULL, word, 0);
  if (report_judged_nothing(report))
    g_string_append(out, ", because nothing was judged");
  size_t count = field_count(report, "cases");
  g_string_append_printf(out, ": %zu case%s", count, plural(count));
  for (const Verdict *verdict = VERDICTS; verdict->name; verdict++) {
    int number = field_int(json_object_get(summary, "verdicts"), verdict->name);
    if (number)
      g_string_append_printf(out, ", %d %s", number, verdict->name);
  }
  if (field_int(summary, "known"))
    g_string_append_printf(out, "; %d known to the baseline", field_int(summary, "known"));
  g_string_append_c(out, '\n');
}

void text_report(GString *out, const json_t *report, bool colour) {
  describe_run(out, report);
  g_string_append(out, "\n\n");
  size_t index;
  const json_t *entry;
  json_array_foreach(json_object_get(report, "cases"), index, entry) {
    append_row(out, entry, colour);
  }
  append_failures_by_rule(out, report, colour);
  describe_shaking(g_string_append_c(out, '\n'), report);
  text_summary(out, report, colour);
}
