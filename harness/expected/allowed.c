#include "harness/expected/allowed.h"

#include <string.h>

#include "harness/support/files.h"
#include "harness/verdicts/profile.h"
#include "runner/fields.h"

#define ALLOWED_FORMAT 1
#define ALLOWED_DIRECTORY "expected/allowed"

char *allowed_path(Suite *suite, const Case *program, GError **error) {
  g_autofree char *relative = g_strdup_printf(ALLOWED_DIRECTORY "/%s.json", program->name);
  return suite_path(suite, relative, error);
}

static json_t *group_for(json_t *groups, json_t *outcomes) {
  size_t index;
  json_t *group;
  json_array_foreach(groups, index, group) {
    if (json_equal(json_object_get(group, "outcomes"), outcomes))
      return group;
  }
  group = json_pack("{s[] sO}", "node", "outcomes", outcomes);
  json_array_append_new(groups, group);
  return group;
}

/* The version at which a gap in the range follows `node`, or NULL. */
static char *gap_after(const char *range, const char *node) {
  g_auto(GStrv) parts = g_strsplit(range, ",", 0);
  char **part = parts;
  while (part[1] && lc_version_within(node, *part) != 1)
    part++;
  if (!part[1])
    return NULL;
  g_auto(GStrv) numbers = g_strsplit(strchr(*part, '-') ? strchr(*part, '-') + 1 : *part, ".", 3);
  guint64 version[3] = {0};
  for (size_t i = 0; numbers[i]; i++)
    version[i] = g_ascii_strtoull(numbers[i], NULL, 10) + !numbers[i + 1];
  return g_strdup_printf("%d.%d.%d", (int)version[0], (int)version[1], (int)version[2]);
}

static json_t *group_releases(const char *range, const json_t *findings) {
  json_t *groups = json_array();
  size_t index;
  const json_t *finding;
  json_array_foreach(findings, index, finding) {
    const json_t *group = group_for(groups, json_object_get(finding, "outcomes"));
    const char *next = field_text(json_array_get(findings, index + 1), "node");
    g_autofree char *gap = gap_after(range, field_text(finding, "node"));
    spans_add(json_object_get(group, "node"), field_text(finding, "node"),
              gap && next && strverscmp(gap, next) < 0 ? gap : next);
  }
  return groups;
}

static void append_value(GString *out, const char *before, const json_t *value, const char *after) {
  g_autofree char *text = json_dumps(value, JSON_ENCODE_ANY);
  g_string_append_printf(out, "%s%s%s", before, text, after);
}

static void append_group(GString *out, const json_t *group) {
  append_value(out, "  {\"node\": ", json_object_get(group, "node"), ",\n   \"outcomes\": [");
  const json_t *outcomes = json_object_get(group, "outcomes");
  for (size_t i = 0; i < json_array_size(outcomes); i++)
    append_value(out, i ? ",\n    " : "\n    ", json_array_get(outcomes, i), "");
  g_string_append(out, "]}");
}

GString *allowed_contents(const Case *program, const json_t *findings) {
  GString *out = g_string_new(NULL);
  json_auto_t *name = text_from(program->name);
  g_autofree char *hash = case_hash(program);
  g_string_append_printf(out, "{\"format\": %d,\n", ALLOWED_FORMAT);
  append_value(out, " \"case\": ", name, ",\n");
  g_string_append_printf(out, " \"sha256\": \"%s\",\n", hash);
  const Range *range = &program->header->range;
  json_auto_t *ranges = json_pack("{ss ss*}", "node", range->node, "libuv", range->libuv);
  append_value(out, " \"range\": ", ranges, ",\n \"profiles\": [");
  json_auto_t *groups = group_releases(range->node, findings);
  for (size_t i = 0; i < json_array_size(groups); i++)
    append_group(g_string_append(out, i ? ",\n" : "\n"), json_array_get(groups, i));
  return g_string_append(out, "]}\n");
}

static bool find_strays(const char *directory, GHashTable *wanted, GPtrArray *strays,
                        GError **error) {
  g_autoptr(GPtrArray) paths = directory_list(directory, error);
  for (guint i = 0; paths && i < paths->len; i++) {
    const char *path = paths->pdata[i];
    if (g_file_test(path, G_FILE_TEST_IS_DIR) && !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
      if (!find_strays(path, wanted, strays, error))
        return false;
    } else if (strstr(strrchr(path, '/'), ".json") && !g_hash_table_contains(wanted, path)) {
      g_ptr_array_add(strays, g_strdup(path)); /* A killed write leaves NAME.json.XXXXXX. */
    }
  }
  return paths != NULL;
}

GPtrArray *allowed_strays(Suite *suite, const GPtrArray *cases, GError **error) {
  g_autofree char *root = suite_path(suite, ALLOWED_DIRECTORY, error);
  if (!root)
    return NULL;
  g_autoptr(GHashTable) wanted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  for (guint i = 0; i < cases->len; i++)
    g_hash_table_add(wanted, allowed_path(suite, cases->pdata[i], NULL));
  g_autoptr(GPtrArray) strays = g_ptr_array_new_with_free_func(g_free);
  if (g_file_test(root, G_FILE_TEST_IS_DIR) && !find_strays(root, wanted, strays, error))
    return NULL;
  return g_steal_pointer(&strays);
}
