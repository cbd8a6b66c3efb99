/* Host functions between strings and bytes. */
#include "host.h"
#include "quickjs_layout.h"

#include <string.h>

static const char replacement[] = "\xEF\xBF\xBD";

const char *lc_host_text(JSContext *context, JSValue value) {
  const char *text = JS_ToCString(context, value);
  const char *kept =
      g_string_chunk_insert_const(lc_engine_of(context)->program->texts, text ? text : "");
  JS_FreeCString(context, text);
  return kept;
}

const uint8_t *lc_host_bytes(JSContext *context, JSValue array, size_t *length) {
  size_t offset = 0;
  size_t size = 0;
  JSValue buffer = JS_GetTypedArrayBuffer(context, array, &offset, length, NULL);
  const uint8_t *bytes = JS_IsException(buffer) ? NULL : JS_GetArrayBuffer(context, &size, buffer);
  JS_FreeValue(context, buffer);
  if (!bytes)
    lc_engine_stop(lc_engine_of(context), LC_END_UNDECIDED,
                   "reading a detached buffer is not modelled");
  return bytes + offset;
}

/* QuickJS writes a lone surrogate as if it were a character, which takes three bytes too. */
void lc_host_append_text(JSContext *context, GString *text, JSValue string) {
  size_t length = 0;
  const char *bytes = JS_ToCStringLen(context, &length, string);
  g_string_append_len(text, bytes, (gssize)length);
  JS_FreeCString(context, bytes);
  char *end = text->str + text->len;
  for (char *at = end - length; (at = memchr(at, 0xED, (size_t)(end - at))); at++)
    if ((uint8_t)at[1] >= 0xA0)
      memcpy(at, replacement, sizeof replacement - 1);
}

LC_HOST_FUNCTION(encode_utf8) {
  GString *text = g_string_truncate(lc_engine_of(context)->scratch, 0);
  lc_host_append_text(context, text, argv[0]);
  return JS_NewArrayBufferCopy(context, (const uint8_t *)text->str, text->len);
}

/* How many bytes of a malformed sequence could have begun a character. V8 gives one U+FFFD for
 * them all, where GLib and QuickJS each count differently. */
static size_t malformed_length(const uint8_t *bytes, size_t length) {
  uint8_t lead = bytes[0];
  size_t needed = lead >= 0xF0 && lead <= 0xF4 ? 4 : lead >= 0xE0 && lead <= 0xEF ? 3 : 1;
  uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  size_t count = 1;
  for (; count < MIN(needed, length) && bytes[count] >= least && bytes[count] <= most; count++) {
    least = 0x80;
    most = 0xBF;
  }
  return count;
}

JSValue lc_host_decode_utf8(JSContext *context, const uint8_t *bytes, size_t length) {
  const char *at = (const char *)bytes;
  const char *end = at + length;
  GString *text = g_string_truncate(lc_engine_of(context)->scratch, 0);
  while (at < end) {
    const char *valid_end = NULL;
    g_utf8_validate_len(at, (gsize)(end - at), &valid_end);
    g_string_append_len(text, at, valid_end - at);
    at = valid_end;
    if (at == end)
      break;
    g_string_append_len(text, *at ? replacement : "", *at ? (gssize)sizeof replacement - 1 : 1);
    at += malformed_length((const uint8_t *)at, (size_t)(end - at));
  }
  return JS_NewStringLen(context, text->str, text->len);
}

LC_HOST_FUNCTION(decode_utf8) {
  size_t length = 0;
  const uint8_t *bytes = lc_host_bytes(context, argv[0], &length);
  return lc_host_decode_utf8(context, bytes, length);
}

static int64_t find_word(const qjs_string *text, const qjs_string *word, size_t from) {
  if (from > text->length)
    return -1;
  if (!text->is_wide && !word->is_wide) {
    const uint8_t *found =
        memmem(text->characters + from, text->length - from, word->characters, word->length);
    return found ? found - text->characters : -1;
  }
  for (; from + word->length <= text->length; from++) {
    size_t same = 0;
    while (same < word->length && qjs_unit_at(text, from + same) == qjs_unit_at(word, same))
      same++;
    if (same == word->length)
      return (int64_t)from;
  }
  return -1;
}

/* JS_ToString() flattens a rope, and leaves any other string as it is. */
LC_HOST_FUNCTION(index_of) {
  uint32_t from = 0;
  JS_ToUint32(context, &from, argv[2]);
  JSValue text = lc_engine_checked(lc_engine_of(context), JS_ToString(context, argv[0]));
  JSValue word = lc_engine_checked(lc_engine_of(context), JS_ToString(context, argv[1]));
  int64_t index = find_word(JS_VALUE_GET_PTR(text), JS_VALUE_GET_PTR(word), from);
  JS_FreeValue(context, text);
  JS_FreeValue(context, word);
  return JS_NewInt64(context, index);
}

void lc_host_add_text(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("encodeUtf8", 1, encode_utf8);
  LC_HOST_EXPORT("decodeUtf8", 1, decode_utf8);
  LC_HOST_EXPORT("indexOf", 3, index_of);
}
