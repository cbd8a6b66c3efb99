#include "harness/cases/suite.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "harness/support/files.h"
#include "harness/support/location.h"
#include "runner/error.h"
#include "runner/fields.h"

#define CATALOGUE_FORMAT 1
#define CATALOGUE_MAX_MIB 16

const char *const RULE_LEVELS[] = {"ecmascript", "documented", "implementation", NULL};

struct Suite {
  char *given_root;
  char *root;
  json_t *rules;
};

Suite *suite_new(const char *root) {
  Suite *suite = g_new0(Suite, 1);
  suite->given_root = g_strdup(root);
  return suite;
}

void suite_free(Suite *suite) {
  g_free(suite->given_root);
  g_free(suite->root);
  json_decref(suite->rules);
  g_free(suite);
}

char *suite_path(Suite *suite, const char *relative, GError **error) {
  if (!suite->root && !suite->given_root)
    suite->root = location_of_suite(error);
  else if (!suite->root && !(suite->root = realpath(suite->given_root, NULL)))
    fail_system(error, suite->given_root, errno);
  return suite->root ? g_build_filename(suite->root, relative, NULL) : NULL;
}

char *suite_resolve(Suite *suite, const char *given) {
  if (!*given || g_path_is_absolute(given) || g_file_test(given, G_FILE_TEST_EXISTS))
    return g_strdup(given);
  g_autofree char *relative = g_build_filename("cases", given, NULL);
  g_autofree char *path = suite_path(suite, relative, NULL);
  return g_strdup(path && g_file_test(path, G_FILE_TEST_EXISTS) ? path : given);
}

static bool add_rule(json_t *rules, json_t *rule, GError **error) {
  const char *id;
  const char *level;
  const char *other;
  json_error_t problem;
  if (json_unpack_ex(rule, &problem, 0, "{ss ss ss ss ss}", "id", &id, "level", &level, "area",
                     &other, "sentence", &other, "source", &other) < 0)
    return fail(error, "%s", problem.text);
  if (!g_strv_contains(RULE_LEVELS, level))
    return fail(error, "'%s' has the unknown level '%s'", id, level);
  if (json_object_get(rules, id))
    return fail(error, "'%s' is listed twice", id);
  json_object_set(rules, id, rule);
  return true;
}

static bool read_rules(const char *path, json_t *rules, GError **error) {
  g_autoptr(GString) text = file_read(path, CATALOGUE_MAX_MIB, error);
  if (!text)
    return false;
  json_error_t problem;
  json_auto_t *catalogue = json_loadb(text->str, text->len, JSON_REJECT_DUPLICATES, &problem);
  if (!catalogue)
    return fail(error, "%s:%d: %s", path, problem.line, problem.text);
  if (field_int(catalogue, "format") != CATALOGUE_FORMAT)
    return fail(error, "%s: not a rule catalogue of format %d", path, CATALOGUE_FORMAT);
  size_t index;
  json_t *rule;
  json_array_foreach(json_object_get(catalogue, "rules"), index, rule) {
    if (!add_rule(rules, rule, error)) {
      g_prefix_error(error, "%s: rule %zu: ", path, index + 1);
      return false;
    }
  }
  return true;
}

bool suite_seems_to_list(Suite *suite, const json_t *ids) {
  g_autofree char *path = suite_path(suite, "cases/rules.json", NULL);
  g_autoptr(GMappedFile) file = path ? g_mapped_file_new(path, FALSE, NULL) : NULL;
  if (!file || g_mapped_file_get_length(file) == 0)
    return false;
  for (size_t i = 0; i < json_array_size(ids); i++) {
    g_autofree char *start =
        g_strconcat("{\"id\": \"", json_string_value(json_array_get(ids, i)), "\",", NULL);
    if (!memmem(g_mapped_file_get_contents(file), g_mapped_file_get_length(file), start,
                strlen(start)))
      return false;
  }
  return true;
}

json_t *suite_rules(Suite *suite, GError **error) {
  if (suite->rules)
    return suite->rules;
  g_autofree char *path = suite_path(suite, "cases/rules.json", error);
  json_auto_t *rules = json_object();
  if (path && read_rules(path, rules, error))
    suite->rules = json_incref(rules);
  return suite->rules;
}
