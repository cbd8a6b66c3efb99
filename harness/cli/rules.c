#include <fnmatch.h>

#include "harness/cli/output.h"
#include "harness/support/text.h"
#include "runner/error.h"
#include "runner/fields.h"

#define RULES_FORMAT 1

static void describe(GString *out, const json_t *result) {
  size_t index;
  const json_t *rule;
  json_array_foreach(json_object_get(result, "rules"), index, rule) {
    append_field(g_string_append(out, index ? "\n" : ""), rule, "id");
    append_field(g_string_append(out, " ("), rule, "area");
    append_field(g_string_append(out, ", "), rule, "level");
    append_field(g_string_append(out, ")\n  "), rule, "sentence");
    append_field(g_string_append(out, "\n  Source: "), rule, "source");
    append_joined(g_string_append(out, "\n  Cases: "), json_object_get(rule, "cases"), ", ");
    g_string_append(out, field_count(rule, "cases") ? "\n" : "none\n");
  }
}

/* Gives each rule the names of its cases. */
static bool add_cases(json_t *catalogue, Suite *suite, GError **error) {
  const char *id;
  json_t *rule;
  json_object_foreach(catalogue, id, rule) {
    json_object_set_new(rule, "cases", json_array());
  }
  g_autoptr(Selection) selection = selection_new(suite, &(Selector){0}, error);
  for (guint i = 0; selection && i < selection->cases->len; i++) {
    const Case *program = selection->cases->pdata[i];
    const json_t *ids = program->header ? program->header->rules : NULL;
    for (size_t k = 0; k < json_array_size(ids); k++) {
      rule = json_object_get(catalogue, json_string_value(json_array_get(ids, k)));
      json_array_append_new(json_object_get(rule, "cases"), text_from(program->name));
    }
  }
  return selection != NULL;
}

static bool is_wanted(const Selector *selector, const json_t *rule) {
  if (selector->levels &&
      !g_strv_contains((const char *const *)selector->levels, field_text(rule, "level")))
    return false;
  for (char **glob = selector->filters; glob && *glob; glob++)
    if (!fnmatch(*glob, field_text(rule, "id"), 0) || !fnmatch(*glob, field_text(rule, "area"), 0))
      return true;
  return !selector->filters;
}

static Status run(const Options *options, GError **error) {
  json_auto_t *catalogue = json_deep_copy(suite_rules(options->suite, error));
  if (!catalogue || !add_cases(catalogue, options->suite, error))
    return STATUS_BAD_INPUT;
  json_t *rules = json_array();
  json_auto_t *result = json_pack("{si so}", "format", RULES_FORMAT, "rules", rules);
  const char *id;
  json_t *rule;
  json_object_foreach(catalogue, id, rule) {
    if (is_wanted(&options->selector, rule))
      json_array_append(rules, rule);
  }
  if (json_array_size(rules) == 0)
    fail(error, "no rule matches --filter and --level");
  else
    output_result(options, result, describe, error);
  return STATUS_PASSED;
}

const Command command_rules = {
    .name = "rules",
    .arguments = "",
    .summary = "List the rules, each with its source and its cases",
    .details = "Here --filter matches a rule's id or its area.\n\n"
               "Examples:\n"
               "  loopcheck rules\n"
               "  loopcheck rules --filter timers --level documented\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_SELECTION | OPTIONS_SUITE | OPTIONS_OUTPUT,
    .run = run,
};
