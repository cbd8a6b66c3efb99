#include "harness/support/document.h"

#include <string.h>

#include "harness/support/files.h"
#include "harness/support/schema.h"
#include "runner/error.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* Jansson's values do not remember where they stood. To find one's line, the text, which is known
 * to be valid, is read again a value at a time. */

typedef struct {
  const char *at;
  const char *end;
} Cursor;

/* Passes one of { [ : , and the space around it. */
static void pass_punctuation(Cursor *cursor) {
  while (g_ascii_isspace(*cursor->at))
    cursor->at++;
  for (cursor->at++; g_ascii_isspace(*cursor->at);)
    cursor->at++;
}

static json_t *take_value(Cursor *cursor) {
  json_error_t stop;
  json_t *value = json_loadb(cursor->at, cursor->end - cursor->at,
                             JSON_DECODE_ANY | JSON_DISABLE_EOF_CHECK | JSON_ALLOW_NUL, &stop);
  cursor->at += stop.position;
  return value;
}

/* Moves from an object or an array to its member with this key or index. */
static void enter(Cursor *cursor, const json_t *step) {
  for (json_int_t index = 0;; index++) {
    pass_punctuation(cursor);
    json_auto_t *here = json_is_string(step) ? take_value(cursor) : json_integer(index);
    if (json_is_string(step))
      pass_punctuation(cursor);
    if (json_equal(here, step))
      return;
    json_decref(take_value(cursor));
  }
}

/* Begins the error with the line and the name of the value that `path` leads to. */
static void locate(const char *text, size_t length, const json_t *path, GError **error) {
  Cursor cursor = {text, text + length};
  g_autoptr(GString) name = g_string_new(NULL);
  for (size_t i = 0; i < json_array_size(path); i++) {
    const json_t *step = json_array_get(path, i);
    enter(&cursor, step);
    if (json_is_string(step))
      g_string_append_printf(name, "%s%s", i ? " > " : "", json_string_value(step));
    else
      g_string_append_printf(name, "[%d]", (int)json_integer_value(step));
  }
  size_t line = 1;
  for (; text < cursor.at; text++)
    line += *text == '\n';
  g_prefix_error(error, "%zu: %s%s", line, name->str, name->len ? ": " : "");
}

/* The format comes first, since a newer one may break any rule of this one. */
static bool check(const DocumentKind *kind, const json_t *document, json_t *path, GError **error) {
  const json_t *format = json_object_get(document, "format");
  if (!format)
    return fail(error, "not a %s: \"format\" is missing", kind->noun);
  if (json_integer_value(format) > kind->format) {
    json_array_append_new(path, json_string("format"));
    return fail(error, "this %s is from a newer loopcheck; this one reads format %d", kind->noun,
                kind->format);
  }
  json_auto_t *schema = json_loads(kind->schema, 0, NULL);
  g_assert(schema);
  return schema_check(schema, document, path, error) &&
         (!kind->check || kind->check(document, path, error));
}

json_t *document_parse(const DocumentKind *kind, const char *text, size_t length, GError **error) {
  size_t mark = strlen(BYTE_ORDER_MARK);
  if (length >= mark && memcmp(text, BYTE_ORDER_MARK, mark) == 0) {
    text += mark;
    length -= mark;
  }
  json_error_t problem;
  json_auto_t *document =
      json_loadb(text, length, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &problem);
  if (!document) {
    fail(error, "%d: not a %s in JSON and UTF-8: %s", MAX(problem.line, 1), kind->noun,
         problem.text);
    return NULL;
  }
  json_auto_t *path = json_array();
  if (check(kind, document, path, error))
    return json_incref(document);
  locate(text, length, path, error);
  return NULL;
}

json_t *document_load(const DocumentKind *kind, const char *path, GError **error) {
  g_autoptr(GString) text = file_read(path, kind->max_mib, error);
  json_t *document = text ? document_parse(kind, text->str, text->len, error) : NULL;
  if (text && !document)
    g_prefix_error(error, "%s:", path);
  return document;
}
