/* TAP 13. Details are comments, which every consumer reads, and not YAML, on which they differ. */
#include "harness/report/formats.h"
#include "harness/support/text.h"
#include "harness/text/describe.h"
#include "harness/verdicts/summary.h"
#include "runner/fields.h"

#define COMMENT "#   "

/* An unescaped # would let a name pass for a directive. */
static void append_description(GString *out, const json_t *object, const char *key) {
  g_autoptr(GString) text = g_string_new(NULL);
  append_field(text, object, key);
  for (const char *c = text->str; *c; c++) {
    if (*c == '#' || *c == '\\')
      g_string_append_c(out, '\\');
    g_string_append_c(out, *c);
  }
}

static void append_test(GString *out, const json_t *entry, size_t number) {
  const json_t *baseline = json_object_get(entry, "baseline");
  bool known = field_is(baseline, "status", "known");
  bool skipped = field_is(entry, "gate", "skip");
  bool ok = skipped || (field_is(entry, "gate", "pass") && !known);
  g_string_append_printf(out, "%s %zu - ", ok ? "ok" : "not ok", number);
  append_description(out, entry, "name");
  if (skipped)
    append_description(g_string_append(out, " # SKIP "), entry, "reason");
  else if (known)
    append_description(g_string_append(out, " # TODO "), baseline, "message");
  g_string_append_c(out, '\n');
  if (ok && !field_is(entry, "verdict", "variance"))
    return;
  append_field(g_string_append(out, "# "), entry, "verdict");
  (ok ? describe_orders : describe_failure)(g_string_append_c(out, '\n'), entry, COMMENT);
}

void tap_report(GString *out, const json_t *report) {
  size_t count = field_count(report, "cases");
  bool nothing_judged = report_judged_nothing(report);
  g_string_append_printf(out, "TAP version 13\n1..%zu\n# ", count + nothing_judged);
  describe_run(out, report);
  g_string_append_c(out, '\n');
  for (size_t i = 0; i < count; i++)
    append_test(out, json_array_get(json_object_get(report, "cases"), i), i + 1);
  if (nothing_judged)
    g_string_append_printf(out, "not ok %zu - " NOTHING_JUDGED "\n", count + 1);
}
