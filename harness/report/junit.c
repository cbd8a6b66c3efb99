/* JUnit XML. An undecided case is an error, and a known failure is skipped, as pytest has it. */
#include <string.h>

#include "harness/report/formats.h"
#include "harness/report/markup.h"
#include "harness/text/describe.h"
#include "harness/verdicts/summary.h"
#include "runner/fields.h"

/* The element that tells how a case went, or NULL if it plainly passed. */
static const char *result_element(const json_t *entry) {
  if (field_is(entry, "gate", "fail"))
    return "failure";
  if (field_is(entry, "gate", "undecided"))
    return "error";
  return field_is(entry, "gate", "skip") || json_object_get(entry, "baseline") ? "skipped" : NULL;
}

static size_t count_results(const json_t *entries, const char *element) {
  size_t count = 0;
  for (size_t i = 0; i < json_array_size(entries); i++)
    count += g_strcmp0(result_element(json_array_get(entries, i)), element) == 0;
  return count;
}

/* Only the shortest run of each output is timed, so this is a lower bound. */
static double seconds_of(const json_t *entry) {
  double milliseconds = 0;
  size_t index;
  const json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    milliseconds += json_number_value(json_object_get(observation, "wall_ms")) *
                    field_int(observation, "count");
  }
  return milliseconds / 1000;
}

static void describe_details(GString *out, const json_t *entry) {
  (result_element(entry) ? describe_failure : describe_orders)(out, entry, "");
}

static void append_case(GString *out, const json_t *entry) {
  /* Viewers group by class, so that is the area. */
  const char *name = field_text(entry, "name");
  const char *slash = strrchr(name, '/');
  g_string_append(out, "    <testcase classname=\"loopcheck");
  if (slash)
    markup_bytes(g_string_append_c(out, '.'), name, slash - name);
  markup_fill(out, "\" name=\"{name}\"", entry);
  g_string_append_printf(out, " time=\"%.3f\">\n", seconds_of(entry));

  const char *result = result_element(entry);
  const char *element = result ? result : "system-out";
  g_string_append_printf(out, "      <%s", element);
  if (result) {
    markup_fill(out, " type=\"{verdict}\" message=\"", entry);
    markup_described(out, describe_cause, entry);
    g_string_append_c(out, '"');
  }
  markup_described(g_string_append_c(out, '>'), describe_details, entry);
  g_string_append_printf(out, "</%s>\n    </testcase>\n", element);
}

void junit_report(GString *out, const json_t *report) {
  const json_t *entries = json_object_get(report, "cases");
  bool nothing_judged = report_judged_nothing(report);
  g_autofree char *totals = g_strdup_printf(
      "tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", json_array_size(entries) + nothing_judged,
      count_results(entries, "failure") + nothing_judged, count_results(entries, "error"));
  /* Jenkins' junit-10.xsd allows "skipped" on a suite, but not on the root. */
  g_string_append_printf(
      out,
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuites name=\"loopcheck\" %s>\n  <testsuite %s skipped=\"%zu\" name=\"",
      totals, totals, count_results(entries, "skipped"));
  markup_described(out, describe_runtime, json_object_get(report, "runtime"));
  markup_fill(out,
              "\">\n    <properties>\n      <property name=\"runtime\" value=\"{command}\"/>\n",
              json_object_get(report, "runtime"));
  markup_fill(out,
              "      <property name=\"profile.node\" value=\"{node}\"/>\n"
              "      <property name=\"profile.libuv\" value=\"{libuv}\"/>\n    </properties>\n",
              json_object_get(report, "profile"));
  for (size_t i = 0; i < json_array_size(entries); i++)
    append_case(out, json_array_get(entries, i));
  if (nothing_judged)
    g_string_append(out, "    <testcase classname=\"loopcheck\" name=\"" NOTHING_JUDGED "\">"
                         "<failure message=\"nothing was judged\"/></testcase>\n");
  g_string_append(out, "  </testsuite>\n</testsuites>\n");
}
