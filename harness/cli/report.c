#include "harness/cli/output.h"
#include "harness/report/matrix.h"
#include "harness/report/merge.h"
#include "runner/fields.h"

static gboolean side_by_side;

static const GOptionEntry own_options[] = {
    {"matrix", 0, 0, G_OPTION_ARG_NONE, &side_by_side,
     "The reports are of several runtimes; put them side by side", NULL},
    G_OPTION_ENTRY_NULL,
};

static void add_part(json_t *columns, const char *column, const char *file, json_t *report) {
  if (!json_object_get(columns, column))
    json_object_set_new(columns, column, json_array());
  json_array_append_new(json_object_get(columns, column),
                        json_pack("{so sO}", "file", text_from(file), "report", report));
}

/* Shards of a matrix have their runtimes in the same order. */
static void add_matrix(json_t *columns, const char *file, const json_t *matrix) {
  for (size_t i = 0; i < matrix_columns(matrix); i++) {
    g_autofree char *column = g_strdup_printf("%zu", i);
    add_part(columns, column, file, (json_t *)matrix_report(matrix, i));
  }
}

static void add_report(json_t *columns, const char *file, json_t *report) {
  const json_t *runtime = json_object_get(report, "runtime");
  g_autofree char *profile = json_dumps(json_object_get(report, "profile"), JSON_SORT_KEYS);
  g_autofree char *column =
      g_strjoin(" ", field_text(runtime, "name"), field_text(runtime, "version"), profile, NULL);
  add_part(columns, side_by_side ? column : "0", file, report);
}

/* Returns an array with a whole report for each column. */
static json_t *load_and_merge(const Options *options, GError **error) {
  json_auto_t *columns = json_object();
  for (char **file = options->arguments; *file; file++) {
    json_auto_t *document = document_load(&REPORT_DOCUMENT, *file, error);
    if (!document)
      return NULL;
    if (matrix_columns(document))
      add_matrix(columns, *file, document);
    else
      add_report(columns, *file, document);
  }
  json_auto_t *reports = json_array();
  const char *column;
  const json_t *parts;
  json_object_foreach(columns, column, parts) {
    json_t *report = merge_shards(parts, options->suite, error);
    if (!report)
      return NULL;
    json_array_append_new(reports, report);
  }
  return json_incref(reports);
}

static Status run(const Options *options, GError **error) {
  json_auto_t *reports = load_and_merge(options, error);
  json_auto_t *matrix = reports ? matrix_new(reports, error) : NULL;
  if (!matrix)
    return STATUS_BAD_INPUT;
  if (side_by_side || matrix_columns(matrix) > 1)
    output_matrix(options, matrix, error);
  else
    output_report(options, matrix_report(matrix, 0), error);
  return matrix_status(matrix);
}

const Command command_report = {
    .name = "report",
    .arguments = "FILE...",
    .min_arguments = 1,
    .max_arguments = ANY_NUMBER,
    .summary = "Merge saved JSON reports, and convert them to another format",
    .details = "The files must be all the shards of one run, each once. The exit code is the one\n"
               "that the whole run would have had.\n\n"
               "Examples:\n"
               "  loopcheck report shard-*.json --format junit --output junit.xml\n"
               "  loopcheck report --matrix node.json bun.json --format html --output m.html\n",
    .formats = REPORT_FORMATS,
    .groups = OPTIONS_OUTPUT,
    .own_options = own_options,
    .run = run,
};
