#include "harness/verdicts/summary.h"

#include "runner/error.h"
#include "runner/fields.h"

const Verdict VERDICTS[] = {
    {"agreement", "pass"},   {"variance", "pass"},
    {"violation", "fail"},   {"implausible", "fail"},
    {"timeout", "fail"},     {"crash", "fail"},
    {"unsupported", "fail"}, {"undecided", "undecided"},
    {"skipped", "skip"},     {NULL, NULL},
};

const Verdict *verdict_named(const char *name) {
  for (const Verdict *verdict = VERDICTS; verdict->name; verdict++)
    if (g_strcmp0(verdict->name, name) == 0)
      return verdict;
  return NULL;
}

static int count_entries(const json_t *report, const char *key, const char *value) {
  const json_t *entries = json_object_get(report, "cases");
  int count = 0;
  for (size_t i = 0; i < json_array_size(entries); i++)
    count += field_is(json_array_get(entries, i), key, value);
  return count;
}

bool report_judged_nothing(const json_t *report) {
  return (size_t)count_entries(report, "gate", "skip") == field_count(report, "cases");
}

bool report_check_programs(const json_t *report, size_t count, GError **error) {
  const char *first = NULL;
  size_t found = 0;
  size_t index;
  const json_t *entry;
  json_array_foreach(json_object_get(report, "cases"), index, entry) {
    if (field_flag(entry, "invalid") && found++ == 0)
      first = field_text(entry, "reason");
  }
  return !first || found < count || fail(error, "%s", first);
}

Status report_status(const json_t *report) {
  if (!report_check_programs(report, 1, NULL))
    return STATUS_BAD_INPUT;
  if (count_entries(report, "gate", "fail"))
    return STATUS_FAILED;
  if (count_entries(report, "gate", "undecided"))
    return STATUS_UNDECIDED;
  return report_judged_nothing(report) ? STATUS_FAILED : STATUS_PASSED;
}

static int count_known(const json_t *report) {
  const json_t *entries = json_object_get(report, "cases");
  int count = 0;
  for (size_t i = 0; i < json_array_size(entries); i++)
    count += field_is(json_object_get(json_array_get(entries, i), "baseline"), "status", "known");
  return count;
}

void report_summarize(json_t *report) {
  json_t *verdicts = json_object();
  json_t *summary = json_pack("{so}", "verdicts", verdicts);
  for (const Verdict *verdict = VERDICTS; verdict->name; verdict++) {
    json_object_set_new(verdicts, verdict->name,
                        json_integer(count_entries(report, "verdict", verdict->name)));
    json_object_set_new(summary, verdict->gate,
                        json_integer(count_entries(report, "gate", verdict->gate)));
  }
  json_object_set_new(summary, "known", json_integer(count_known(report)));
  json_object_set_new(summary, "exit", json_integer(report_status(report)));
  json_object_set_new(report, "summary", summary);
}
