#include "harness/cli/output.h"
#include "harness/support/text.h"
#include "runner/fields.h"

#define LIST_FORMAT 1
#define NAME_WIDTH 56

static void describe(GString *out, const json_t *result) {
  size_t index;
  const json_t *entry;
  json_array_foreach(json_object_get(result, "cases"), index, entry) {
    g_autoptr(GString) name = g_string_new(NULL);
    append_field(name, entry, "name");
    if (field_text(entry, "title"))
      g_string_append_printf(out, "%-*s ", NAME_WIDTH, name->str);
    else
      g_string_append(out, name->str);
    append_field(out, entry, "title");
    g_string_append_c(out, '\n');
  }
}

static Status run(const Options *options, GError **error) {
  g_autoptr(Selection) selection = selection_new(options->suite, &options->selector, error);
  if (!selection)
    return STATUS_BAD_INPUT;
  json_t *entries = json_array();
  for (guint i = 0; i < selection->cases->len; i++)
    json_array_append_new(entries, case_to_json(selection->cases->pdata[i]));
  json_auto_t *result = json_pack("{si so}", "format", LIST_FORMAT, "cases", entries);
  output_result(options, result, describe, error);
  return STATUS_PASSED;
}

const Command command_list = {
    .name = "list",
    .arguments = "[PATH...]",
    .max_arguments = ANY_NUMBER,
    .summary = "List the cases",
    .details = "Examples:\n"
               "  loopcheck list\n"
               "  loopcheck list --filter 'timers/*' --level documented --format json\n",
    .formats = RESULT_FORMATS,
    .groups = OPTIONS_CASES,
    .run = run,
};
