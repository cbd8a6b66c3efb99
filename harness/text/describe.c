#include "harness/text/describe.h"

#include <string.h>

#include "harness/support/lines.h"
#include "harness/support/text.h"
#include "harness/verdicts/entry.h"
#include "runner/fields.h"

#define MAX_LINES_SHOWN 16
#define MAX_CHOICES_SHOWN 8
#define MAX_OUTPUTS_SHOWN 3
#define MAX_UNSEEN_SHOWN 6
#define MAX_STDERR_LINES 8

#define CUT_SHORT "the program ended before a slow reader had taken all its output"

static void append_quoted_text(GString *out, const json_t *text) {
  append_quoted(out, json_string_value(text), json_string_length(text));
}

void describe_profile(GString *out, const json_t *profile) {
  if (field_is(profile, "node", "any"))
    g_string_append(out, "any Node release from 18 on");
  else
    append_field(g_string_append(out, "Node "), profile, "node");
  if (!field_is(profile, "libuv", "any"))
    append_field(g_string_append(out, " with libuv "), profile, "libuv");
  if (field_flag(profile, "newer_than_known"))
    g_string_append(out, " (newer than loopcheck knows, so the newest profile stands in)");
}

static void append_words(GString *out, const char *label, const json_t *words) {
  if (words)
    append_joined(g_string_append(out, label), words, " ");
}

void describe_wider_calm(GString *out, const json_t *entry) {
  int calm_lag_ms = field_int(entry, "calm_lag_ms");
  if (calm_lag_ms)
    g_string_append_printf(out, " (the machine's load raised the calm bound to %d ms)",
                           calm_lag_ms);
  if (field_flag(entry, "lacks_snapshot"))
    g_string_append(out, " (allowing for a build without a start-up snapshot)");
}

void describe_setup(GString *out, const json_t *setup) {
  append_words(out, ", flags ", json_object_get(setup, "flags"));
  append_words(out, ", arguments ", json_object_get(setup, "arguments"));
  const char *name;
  const json_t *value;
  json_object_foreach(json_object_get(setup, "environment"), name, value) {
    json_auto_t *label = text_from(name);
    append_text(g_string_append(out, ", "), label);
    append_quoted_text(g_string_append_c(out, '='), value);
  }
  if (field_flag(setup, "io_uring"))
    g_string_append(out, ", using io_uring");
}

void describe_runtime(GString *out, const json_t *runtime) {
  append_field(out, runtime, "name");
  if (!field_is(runtime, "version", "unknown"))
    append_field(g_string_append_c(out, ' '), runtime, "version");
}

void describe_run(GString *out, const json_t *report) {
  describe_runtime(out, json_object_get(report, "runtime"));
  describe_profile(g_string_append(out, ", judged as "), json_object_get(report, "profile"));
  describe_setup(out, json_object_get(report, "setup"));
  const json_t *shard = json_object_get(report, "shard");
  if (shard)
    g_string_append_printf(out, ", shard %d/%d", field_int(shard, "index"),
                           field_int(shard, "count"));
}

void describe_scope(GString *out, const json_t *result, size_t count) {
  g_string_append_printf(out, "%zu %soutcome%s ", count,
                         field_flag(result, "calm_only") ? "calm " : "", plural(count));
  if (json_is_null(json_object_get(result, "max_lag_ms")))
    g_string_append(out, "(at any lag)");
  else
    g_string_append_printf(out, "(lag up to %d ms)", field_int(result, "max_lag_ms"));
}

void describe_outcome(GString *out, const json_t *outcome, size_t focus) {
  json_auto_t *lines = lines_of(outcome);
  size_t count = json_array_size(lines);
  size_t first = 0;
  if (count > MAX_LINES_SHOWN && focus > MAX_LINES_SHOWN / 2)
    first = MIN(focus - MAX_LINES_SHOWN / 2, count - MAX_LINES_SHOWN);
  size_t end = MIN(count, first + MAX_LINES_SHOWN);
  if (count == 0)
    g_string_append(out, "(nothing)");
  if (first > 0)
    g_string_append_printf(out, "(%zu line%s), ", first, plural(first));
  for (size_t i = first; i < end; i++)
    append_quoted_text(g_string_append(out, i > first ? ", " : ""), json_array_get(lines, i));
  if (end < count)
    g_string_append_printf(out, ", (%zu more)", count - end);
  if (field_int(outcome, "exit") && !field_is(outcome, "ended", "timeout") &&
      !field_is(outcome, "ended", "flood"))
    g_string_append_printf(out, " (exit %d)", field_int(outcome, "exit"));
}

static void append_lines(GString *out, const json_t *outcome, const char *indent, size_t limit) {
  json_auto_t *lines = lines_of(outcome);
  for (size_t i = 0; i < MIN(json_array_size(lines), limit); i++) {
    append_text(g_string_append(out, indent), json_array_get(lines, i));
    g_string_append_c(out, '\n');
  }
}

void describe_output(GString *out, const json_t *outcome, const char *indent) {
  append_lines(out, outcome, indent, G_MAXSIZE);
}

/* Violations */

void describe_divergence(GString *out, const json_t *judgement) {
  if (field_text(judgement, "reason")) {
    append_field(out, judgement, "reason");
    return;
  }
  const json_t *found = json_object_get(judgement, "found");
  int line = field_int(judgement, "line");
  if (json_is_string(found)) {
    g_string_append_printf(out, "line %d is ", line);
    append_quoted_text(out, found);
  } else {
    g_string_append_printf(out, "at line %d the run ends with exit code %d", line,
                           field_int(judgement, "exit"));
  }
  const char *separator = "; allowed there: ";
  const json_t *lines = json_object_get(judgement, "allowed_next");
  for (size_t i = 0; i < MIN(json_array_size(lines), MAX_CHOICES_SHOWN); i++, separator = " or ")
    append_quoted_text(g_string_append(out, separator), json_array_get(lines, i));
  if (json_array_size(lines) > MAX_CHOICES_SHOWN)
    g_string_append_printf(out, " or %zu more", json_array_size(lines) - MAX_CHOICES_SHOWN);
  const json_t *exits = json_object_get(judgement, "allowed_exits");
  for (size_t i = 0; i < json_array_size(exits); i++, separator = " or ")
    g_string_append_printf(out, "%sthe end, with exit code %d", separator,
                           (int)json_integer_value(json_array_get(exits, i)));
}

void describe_judgement(GString *out, const json_t *judgement) {
  append_field(out, judgement, "answer");
  describe_profile(g_string_append(out, " on "), json_object_get(judgement, "profile"));
  describe_setup(out, json_object_get(judgement, "setup"));
  g_string_append(out, ": ");
  if (field_is(judgement, "answer", "allowed"))
    g_string_append_printf(
        out, "lag %d ms, %s%s", field_int(judgement, "lag_ms"),
        field_flag(judgement, "calm") ? "calm" : "not calm",
        field_flag(judgement, "reformatted") ? "; objects are not formatted as Node does" : "");
  else
    describe_divergence(out, judgement);
  if (field_flag(judgement, "cut_short"))
    g_string_append(out, "; " CUT_SHORT);
  if (field_text(judgement, "damage"))
    append_field(g_string_append(out, "; the output is compared byte for byte, and "), judgement,
                 "damage");
  g_string_append_c(out, '\n');
}

void describe_cause(GString *out, const json_t *entry) {
  const json_t *baseline = json_object_get(entry, "baseline");
  const json_t *violation = entry_first_violation(entry);
  if (baseline)
    append_field(out, baseline, "message");
  else if (violation)
    describe_divergence(out, violation);
  else
    append_field(out, entry, "reason");
}

void describe_other_releases(GString *out, const json_t *releases) {
  if (json_array_size(releases) == 0) {
    g_string_append(out, "no Node release is known to allow this output");
    return;
  }
  g_string_append(out, "Node allows this output");
  for (size_t i = 0; i < json_array_size(releases); i++) {
    const json_t *span = json_array_get(releases, i);
    append_field(g_string_append(out, i ? ", and from " : " from "), span, "from");
    append_field(g_string_append(out, field_text(span, "before") ? " until " : " on"), span,
                 "before");
  }
}

void describe_mistakes(GString *out, const json_t *mistakes) {
  for (size_t i = 0; i < json_array_size(mistakes); i++)
    append_field(g_string_append(out, i ? ", or one that " : "A runtime that "),
                 json_array_get(mistakes, i), "words");
  g_string_append(out, json_array_size(mistakes) > 1 ? "," : "");
  g_string_append(out, " can give exactly this output.");
}

void describe_explanation(GString *out, const json_t *explanation) {
  append_field(out, explanation, "summary");
  const json_t *rule = json_array_get(json_object_get(explanation, "rules"), 0);
  if (rule)
    append_field(g_string_append(out, "\nRule "), rule, "id");
  if (field_text(rule, "sentence"))
    append_field(g_string_append(out, ": "), rule, "sentence");
  if (field_count(explanation, "mistakes"))
    describe_mistakes(g_string_append_c(out, '\n'), json_object_get(explanation, "mistakes"));
}

static void describe_observation(GString *out, const json_t *observation, size_t runs,
                                 const char *indent) {
  g_autofree char *deeper = g_strconcat(indent, "  ", NULL);
  g_string_append_printf(out, "%s%d of %zu run%s printed ", indent, field_int(observation, "count"),
                         runs, plural(runs));
  describe_outcome(out, observation, field_int(observation, "line"));
  g_string_append_c(out, '\n');
  if (observation_is_violation(observation)) {
    describe_divergence(g_string_append(out, deeper), observation);
    g_string_append_c(out, '\n');
  }
  if (json_object_get(observation, "explanation")) {
    g_autoptr(GString) words = g_string_new(NULL);
    describe_explanation(words, json_object_get(observation, "explanation"));
    g_auto(GStrv) lines = g_strsplit(words->str, "\n", -1);
    for (char **line = lines; *line; line++)
      g_string_append_printf(out, "%s%s\n", deeper, *line);
  }
  if (json_object_get(observation, "allowed_on")) {
    describe_other_releases(g_string_append(out, deeper),
                            json_object_get(observation, "allowed_on"));
    g_string_append_c(out, '\n');
  }
  json_auto_t *errors = json_pack("{sO*}", "stdout", json_object_get(observation, "stderr"));
  g_autofree char *label = g_strconcat(deeper, "stderr| ", NULL);
  append_lines(out, errors, label, MAX_STDERR_LINES);
}

static void describe_member(GString *out, const char *indent, const char *label,
                            const json_t *object, const char *key) {
  if (!field_text(object, key))
    return;
  g_string_append_printf(out, "%s%s", indent, label);
  append_field(out, object, key);
  g_string_append_c(out, '\n');
}

void describe_failure(GString *out, const json_t *entry, const char *indent) {
  describe_member(out, indent, "", entry, "title");
  if (field_count(entry, "rules")) {
    g_string_append_printf(out, "%srules: ", indent);
    append_joined(out, json_object_get(entry, "rules"), ", ");
    g_string_append_c(out, '\n');
  }
  describe_member(out, indent, "", entry, "reason");
  describe_member(out, indent, "baseline: ", json_object_get(entry, "baseline"), "message");
  size_t wrong = 0;
  size_t index;
  const json_t *observation;
  json_array_foreach(json_object_get(entry, "observed"), index, observation) {
    bool at_fault =
        !field_is(observation, "answer", "allowed") || field_is(entry, "verdict", "implausible");
    if (at_fault && wrong++ < MAX_OUTPUTS_SHOWN)
      describe_observation(out, observation, entry_count_runs(entry), indent);
  }
  if (wrong > MAX_OUTPUTS_SHOWN)
    g_string_append_printf(out, "%sand %zu other output%s\n", indent, wrong - MAX_OUTPUTS_SHOWN,
                           plural(wrong - MAX_OUTPUTS_SHOWN));
  describe_member(out, indent, "reproduce: ", entry, "reproduce");
}

/* Orders */

/* The observations, and after them the calm outcomes that no run gave. */
static json_t *orders_of(const json_t *entry) {
  const json_t *observed = json_object_get(entry, "observed");
  json_t *orders = json_array();
  json_array_extend(orders, (json_t *)observed);
  const char *sought = json_object_get(entry, "shake") ? "allowed_any_lag" : "allowed";
  size_t index;
  json_t *outcome;
  json_array_foreach(json_object_get(entry, sought), index, outcome) {
    if (!find_outcome(observed, outcome))
      json_array_append(orders, outcome);
  }
  return orders;
}

static size_t first_line_that_varies(const json_t *orders) {
  const char *first = field_text(json_array_get(orders, 0), "stdout");
  size_t shared = first ? strlen(first) : 0;
  for (size_t i = 1; i < json_array_size(orders); i++) {
    const char *other = field_text(json_array_get(orders, i), "stdout");
    size_t length = 0;
    while (length < shared && first[length] == other[length])
      length++;
    shared = length;
  }
  size_t line = 0;
  for (size_t i = 0; i < shared; i++)
    line += first[i] == '\n';
  return line;
}

void describe_orders(GString *out, const json_t *entry, const char *indent) {
  json_auto_t *orders = orders_of(entry);
  size_t focus = first_line_that_varies(orders);
  size_t shown = MIN(json_array_size(orders), field_count(entry, "observed") + MAX_UNSEEN_SHOWN);
  for (size_t i = 0; i < shown; i++) {
    const json_t *order = json_array_get(orders, i);
    g_string_append_printf(out, "%s%3d x ", indent, field_int(order, "count"));
    describe_outcome(out, order, focus);
    if (!field_flag(order, "calm"))
      g_string_append_printf(out, "  [not calm; lag %d ms]", field_int(order, "lag_ms"));
    if (field_flag(order, "reformatted"))
      g_string_append(out, "  [objects are not formatted as Node does]");
    if (field_flag(order, "cut_short"))
      g_string_append(out, "  [" CUT_SHORT "]");
    g_string_append_c(out, '\n');
  }
  if (shown < json_array_size(orders))
    g_string_append_printf(out, "%s  0 x other allowed orders\n", indent);
}
