#include "encodings.h"
#include "../engine/quickjs_layout.h"

#include <string.h>

void lc_unmodelled(JSContext *context, const char *what) {
  lc_engine *engine = lc_engine_of(context);
  lc_engine_stop(engine, LC_END_UNDECIDED,
                 lc_program_text(engine->program, "%s is not modelled", what));
}

bool lc_is_view(JSValue value) {
  JSClassID id = JS_GetClassID(value);
  return id >= QJS_CLASS_FIRST_VIEW && id <= QJS_CLASS_DATA_VIEW;
}

lc_memory lc_memory_of(JSContext *context, JSValue value) {
  JSClassID id = JS_GetClassID(value);
  if (id < QJS_CLASS_ARRAY_BUFFER || id > QJS_CLASS_DATA_VIEW)
    lc_unmodelled(context, "a method of Buffer on something that holds no bytes");
  const qjs_object *object = JS_VALUE_GET_PTR(value);
  const qjs_view *view = lc_is_view(value) ? object->of_class.view : NULL;
  const qjs_array_buffer *buffer = (view ? view->buffer : object)->of_class.array_buffer;
  size_t size = (size_t)buffer->length;
  size_t offset = view ? view->offset : 0;
  size_t length = view && !view->follows_length ? view->length : size - MIN(offset, size);
  if (buffer->is_detached || length == 0 || offset + length > size)
    return (lc_memory){(uint8_t *)"", 0};
  return (lc_memory){buffer->bytes + offset, length};
}

/* Either alphabet will do. */
static int base64_value(uint8_t digit) {
  if (g_ascii_isalpha(digit))
    return digit >= 'a' ? digit - 'a' + 26 : digit - 'A';
  if (g_ascii_isdigit(digit))
    return digit - '0' + 52;
  return digit == '+' || digit == '-' ? 62 : digit == '/' || digit == '_' ? 63 : -1;
}

/* Node skips what is no digit, and stops at the first sign of padding. GLib would go on. */
static void read_base64(GString *bytes, const qjs_string *text) {
  uint32_t bits = 0;
  int count = 0;
  for (size_t i = 0; i < text->length && (uint8_t)qjs_unit_at(text, i) != '='; i++) {
    int value = base64_value((uint8_t)qjs_unit_at(text, i));
    if (value < 0)
      continue;
    bits = bits << 6 | (uint32_t)value;
    count += 6;
    if (count >= 8) {
      count -= 8;
      g_string_append_c(bytes, (char)(bits >> count));
    }
  }
}

static void read_hex(GString *bytes, const qjs_string *text) {
  for (size_t i = 0; i + 1 < text->length; i += 2) {
    int high = g_ascii_xdigit_value((char)qjs_unit_at(text, i));
    int low = g_ascii_xdigit_value((char)qjs_unit_at(text, i + 1));
    if (high < 0 || low < 0)
      return;
    g_string_append_c(bytes, (char)(high << 4 | low));
  }
}

static void read_units(GString *bytes, const qjs_string *text, bool keeps_high_bytes) {
  for (size_t i = 0; i < text->length; i++) {
    g_string_append_c(bytes, (char)qjs_unit_at(text, i));
    if (keeps_high_bytes)
      g_string_append_c(bytes, (char)(qjs_unit_at(text, i) >> 8));
  }
}

lc_memory lc_bytes_from_text(JSContext *context, JSValue string, lc_encoding encoding) {
  lc_engine *engine = lc_engine_of(context);
  GString *bytes = g_string_truncate(engine->scratch, 0);
  JSValue flat = lc_engine_checked(engine, JS_ToString(context, string));
  if (encoding == LC_UTF8)
    lc_host_append_text(context, bytes, flat);
  else if (encoding == LC_BASE64 || encoding == LC_BASE64_URL)
    read_base64(bytes, JS_VALUE_GET_PTR(flat));
  else if (encoding == LC_HEX)
    read_hex(bytes, JS_VALUE_GET_PTR(flat));
  else
    read_units(bytes, JS_VALUE_GET_PTR(flat), encoding == LC_UTF16);
  JS_FreeValue(context, flat);
  return (lc_memory){(uint8_t *)bytes->str, bytes->len};
}

static void write_base64(GString *text, lc_memory bytes, bool is_for_url) {
  int state = 0;
  int saved = 0;
  g_string_set_size(text, (bytes.length / 3 + 2) * 4);
  size_t length = g_base64_encode_step(bytes.at, bytes.length, false, text->str, &state, &saved);
  length += g_base64_encode_close(false, text->str + length, &state, &saved);
  g_string_truncate(text, length);
  if (!is_for_url)
    return;
  g_strdelimit(g_strdelimit(text->str, "+", '-'), "/", '_');
  g_string_truncate(text, strcspn(text->str, "="));
}

/* QuickJS makes a string only from UTF-8, in which it takes each surrogate for a character. */
JSValue lc_text_from_bytes(JSContext *context, lc_memory bytes, lc_encoding encoding) {
  static const char digits[] = "0123456789abcdef";
  GString *text = g_string_truncate(lc_engine_of(context)->scratch, 0);
  switch (encoding) {
  case LC_UTF8:
    return lc_host_decode_utf8(context, bytes.at, bytes.length);
  case LC_BASE64:
  case LC_BASE64_URL:
    write_base64(text, bytes, encoding == LC_BASE64_URL);
    break;
  case LC_HEX:
    for (size_t i = 0; i < bytes.length; i++) {
      g_string_append_c(text, digits[bytes.at[i] >> 4]);
      g_string_append_c(text, digits[bytes.at[i] & 15]);
    }
    break;
  case LC_UTF16:
    for (size_t i = 0; i + 1 < bytes.length; i += 2)
      g_string_append_unichar(text, (gunichar)(bytes.at[i] | bytes.at[i + 1] << 8));
    break;
  default:
    for (size_t i = 0; i < bytes.length; i++)
      g_string_append_unichar(text, encoding == LC_ASCII ? bytes.at[i] & 0x7Fu : bytes.at[i]);
  }
  return JS_NewStringLen(context, text->str, text->len);
}

size_t lc_whole_characters(lc_memory bytes, size_t room, lc_encoding encoding) {
  if (bytes.length <= room)
    return bytes.length;
  while (encoding == LC_UTF8 && (bytes.at[room] & 0xC0) == 0x80)
    room--;
  return encoding == LC_UTF16 ? room & ~(size_t)1 : room;
}

/* To GLib, a NUL is malformed. */
bool lc_is_utf8(lc_memory bytes) {
  const char *at = (const char *)bytes.at;
  const char *end = at + bytes.length;
  for (; !g_utf8_validate_len(at, (gsize)(end - at), &at); at++)
    if (*at)
      return false;
  return true;
}
