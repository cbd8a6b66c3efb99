#include "runner/fields.h"

#include <string.h>

const char *field_text(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

int field_int(const json_t *object, const char *key) {
  return (int)json_integer_value(json_object_get(object, key));
}

bool field_flag(const json_t *object, const char *key) {
  return json_is_true(json_object_get(object, key));
}

size_t field_count(const json_t *object, const char *key) {
  return json_array_size(json_object_get(object, key));
}

bool field_is(const json_t *object, const char *key, const char *text) {
  return g_strcmp0(field_text(object, key), text) == 0;
}

json_t *text_from_bytes(const char *bytes, size_t length) {
  g_autoptr(GString) text = g_string_sized_new(length);
  const char *end = bytes + length;
  const char *stop;
  /* g_utf8_make_valid() would replace NUL too. */
  while (!g_utf8_validate_len(bytes, end - bytes, &stop)) {
    g_string_append_len(text, bytes, stop - bytes);
    g_string_append_unichar(text, *stop ? 0xFFFD : 0);
    bytes = stop + 1;
  }
  g_string_append_len(text, bytes, end - bytes);
  return json_stringn_nocheck(text->str, text->len);
}

json_t *text_from(const char *string) {
  return text_from_bytes(string, strlen(string));
}

json_t *texts_from(const char *const *strings) {
  json_t *texts = json_array();
  for (; strings && *strings; strings++)
    json_array_append_new(texts, text_from(*strings));
  return texts;
}

void field_set_bytes(json_t *object, const char *key, const char *bytes, size_t length) {
  json_t *text = text_from_bytes(bytes, length);
  json_object_set_new(object, key, text);
  if (json_string_length(text) == length) /* Each replacement is longer than the byte it hides. */
    return;
  g_autofree char *exact_key = g_strconcat(key, "_base64", NULL);
  g_autofree char *encoded = g_base64_encode((const guchar *)bytes, length);
  json_object_set_new(object, exact_key, json_string(encoded));
}

GString *field_bytes(const json_t *object, const char *key) {
  g_autofree char *exact_key = g_strconcat(key, "_base64", NULL);
  const char *encoded = field_text(object, exact_key);
  if (!encoded) {
    const json_t *text = json_object_get(object, key);
    return g_string_new_len(json_string_value(text), json_string_length(text));
  }
  gsize length;
  g_autofree guchar *bytes = g_base64_decode(encoded, &length);
  return g_string_new_len((const char *)bytes, length);
}

static bool same_field(const json_t *a, const json_t *b, const char *key) {
  const json_t *first = json_object_get(a, key);
  const json_t *second = json_object_get(b, key);
  return first == second || json_equal(first, second);
}

bool same_outcome(const json_t *a, const json_t *b) {
  return same_field(a, b, "exit") && same_field(a, b, "stdout") &&
         same_field(a, b, "stdout_base64");
}

json_t *find_outcome(const json_t *outcomes, const json_t *wanted) {
  for (size_t i = 0; i < json_array_size(outcomes); i++)
    if (same_outcome(json_array_get(outcomes, i), wanted))
      return json_array_get(outcomes, i);
  return NULL;
}
