#include "harness/support/schema.h"

#include <string.h>

#include "runner/error.h"
#include "runner/fields.h"

typedef struct {
  const json_t *definitions;
  json_t *path; /* Filled from the inside out, as a failure returns; NULL to keep none */
  GError **error;
} Check;

static bool check_value(const Check *check, const json_t *schema, const json_t *value);

static bool has_type(const json_t *value, const char *type) {
  static const char *const names[] = {
      [JSON_OBJECT] = "object",   [JSON_ARRAY] = "array", [JSON_STRING] = "string",
      [JSON_INTEGER] = "integer", [JSON_REAL] = "number", [JSON_TRUE] = "boolean",
      [JSON_FALSE] = "boolean",   [JSON_NULL] = "null",
  };
  return strcmp(type, names[json_typeof(value)]) == 0 ||
         (json_is_integer(value) && strcmp(type, "number") == 0);
}

static bool check_choice(const Check *check, const json_t *choices, const json_t *value) {
  for (size_t i = 0; i < json_array_size(choices); i++)
    if (json_equal(json_array_get(choices, i), value))
      return true;
  g_autofree char *list = json_dumps(choices, JSON_EMBED);
  return fail(check->error, "expected %s%s", json_array_size(choices) > 1 ? "one of " : "", list);
}

static bool check_bounds(const Check *check, const json_t *schema, const json_t *value) {
  const json_t *minimum = json_object_get(schema, "minimum");
  const json_t *maximum = json_object_get(schema, "maximum");
  if (minimum && json_number_value(value) < json_number_value(minimum))
    return fail(check->error, "must be at least %d", field_int(schema, "minimum"));
  if (maximum && json_number_value(value) > json_number_value(maximum))
    return fail(check->error, "must be at most %d", field_int(schema, "maximum"));
  if (json_string_length(value) < (size_t)field_int(schema, "minLength") ||
      json_array_size(value) < (size_t)field_int(schema, "minItems"))
    return fail(check->error, "must not be empty");
  return true;
}

static bool fail_inside(const Check *check, json_t *step) {
  json_array_insert_new(check->path, 0, step);
  return false;
}

static bool check_items(const Check *check, const json_t *schema, const json_t *array) {
  const json_t *item_schema = json_object_get(schema, "items");
  for (size_t i = 0; i < json_array_size(array); i++)
    if (!check_value(check, item_schema, json_array_get(array, i)))
      return fail_inside(check, json_integer((json_int_t)i));
  return true;
}

static bool check_members(const Check *check, const json_t *schema, const json_t *object) {
  const json_t *others = json_object_get(schema, "additionalProperties");
  const char *key;
  const json_t *member;
  json_object_foreach((json_t *)object, key, member) {
    const json_t *own = json_object_get(json_object_get(schema, "properties"), key);
    if (!check_value(check, own ? own : others, member))
      return fail_inside(check, json_string(key));
  }
  const json_t *required = json_object_get(schema, "required");
  for (size_t i = 0; i < json_array_size(required); i++) {
    key = json_string_value(json_array_get(required, i));
    if (!json_object_get(object, key))
      return fail(check->error, "\"%s\" is missing", key);
  }
  return true;
}

static const json_t *branch_of(const Check *check, const json_t *schema, const json_t *value) {
  Check silent = {.definitions = check->definitions};
  bool holds = check_value(&silent, json_object_get(schema, "if"), value);
  return json_object_get(schema, holds ? "then" : "else");
}

static bool check_value(const Check *check, const json_t *schema, const json_t *value) {
  if (!schema)
    return true;
  if (json_is_false(schema))
    return fail(check->error, "unknown member");
  const char *reference = field_text(schema, "$ref");
  if (reference &&
      !check_value(check, json_object_get(check->definitions, strrchr(reference, '/') + 1), value))
    return false;
  const char *type = field_text(schema, "type");
  if (type && !has_type(value, type))
    return fail(check->error, "expected %s %s", strchr("aio", *type) ? "an" : "a", type);
  const json_t *choices = json_object_get(schema, "enum");
  return (!choices || check_choice(check, choices, value)) && check_bounds(check, schema, value) &&
         check_items(check, schema, value) && check_members(check, schema, value) &&
         check_value(check, branch_of(check, schema, value), value);
}

bool schema_check(const json_t *schema, const json_t *value, json_t *path, GError **error) {
  Check check = {json_object_get(schema, "$defs"), path, error};
  return check_value(&check, schema, value);
}
