#include "harness/report/markup.h"

#include <string.h>

#include "harness/support/text.h"

void markup_bytes(GString *out, const char *bytes, size_t length) {
  g_autoptr(GString) visible = g_string_sized_new(length);
  size_t start = 0;
  for (size_t i = 0; i < length; i++) {
    /* XML has no way to write U+FFFE and U+FFFF. Cut in two, they show as bytes. */
    bool is_noncharacter = i + 2 < length && memcmp(bytes + i, "\xEF\xBF", 2) == 0 &&
                           (bytes[i + 2] == '\xBE' || bytes[i + 2] == '\xBF');
    bool stays = bytes[i] == '\n' || bytes[i] == '\t';
    if (!stays && !is_noncharacter)
      continue;
    append_visible(visible, bytes + start, i - start + is_noncharacter);
    g_string_append_len(visible, bytes + i, stays);
    start = i + 1;
  }
  append_visible(visible, bytes + start, length - start);
  g_autofree char *escaped = g_markup_escape_text(visible->str, visible->len);
  g_string_append(out, escaped);
}

void markup_value(GString *out, const json_t *value) {
  if (json_is_string(value))
    markup_bytes(out, json_string_value(value), json_string_length(value));
  else if (json_is_integer(value))
    g_string_append_printf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
}

void markup_fill(GString *out, const char *template, const json_t *object) {
  for (const char *open; (open = strchr(template, '{'));) {
    size_t key_length = strcspn(open + 1, "}");
    g_string_append_len(out, template, open - template);
    markup_value(out, json_object_getn(object, open + 1, key_length));
    template = open + key_length + 2;
  }
  g_string_append(out, template);
}

void markup_described(GString *out, void (*describe)(GString *out, const json_t *value),
                      const json_t *value) {
  g_autoptr(GString) text = g_string_new(NULL);
  describe(text, value);
  markup_bytes(out, text->str, text->len);
}
