/* The work on bytes behind Buffer. Node's library has checked the arguments, unless a program calls
 * an undocumented method such as `hexSlice`. What would then be an error is undecided. */
#include "../engine/quickjs_layout.h"
#include "encodings.h"
#include "native.h"

#include <string.h>

static int64_t integer_of(JSContext *context, JSValue value, int64_t otherwise) {
  if (JS_IsUndefined(value))
    return otherwise;
  if (!JS_IsNumber(value))
    lc_unmodelled(context, "a position in a buffer that is no number");
  JS_ToInt64(context, &otherwise, value);
  return otherwise;
}

/* The part of `bytes` from `start` on, but no more than `most` bytes. */
static lc_memory part_of(JSContext *context, lc_memory bytes, int64_t start, int64_t most) {
  if (start < 0 || most < 0 || (size_t)start > bytes.length)
    lc_unmodelled(context, "a position outside a buffer");
  return (lc_memory){bytes.at + start, MIN((size_t)most, bytes.length - (size_t)start)};
}

static lc_memory range_of(JSContext *context, lc_memory bytes, JSValue start, JSValue end) {
  int64_t from = integer_of(context, start, 0);
  int64_t to = integer_of(context, end, (int64_t)bytes.length);
  part_of(context, bytes, to, 0);
  return part_of(context, bytes, from, MAX(to - from, 0));
}

/* Some releases make `slice` and `write` methods of a buffer, and others pass it first. */
static lc_memory take_buffer(JSContext *context, JSValue self, JSValue **argv) {
  return lc_memory_of(context, lc_is_view(self) ? self : *(*argv)++);
}

static JSValue slice_text(JSContext *context, JSValue self, int argc G_GNUC_UNUSED, JSValue *argv,
                          int encoding) {
  lc_memory bytes = take_buffer(context, self, &argv);
  return lc_text_from_bytes(context, range_of(context, bytes, argv[0], argv[1]), encoding);
}

static JSValue write_text(JSContext *context, JSValue self, int argc G_GNUC_UNUSED, JSValue *argv,
                          int encoding) {
  lc_memory room = take_buffer(context, self, &argv);
  if (!JS_IsString(argv[0]))
    return lc_host_throw_type_error(context, "ERR_INVALID_ARG_TYPE", "argument must be a string");
  room = part_of(context, room, integer_of(context, argv[1], 0),
                 integer_of(context, argv[2], INT32_MAX));
  lc_memory bytes = lc_bytes_from_text(context, argv[0], encoding);
  size_t count = lc_whole_characters(bytes, room.length, encoding);
  memcpy(room.at, bytes.at, count);
  return JS_NewInt64(context, (int64_t)count);
}

LC_HOST_FUNCTION(bytes_of) {
  lc_memory bytes = lc_bytes_from_text(context, argv[0], integer_of(context, argv[1], LC_UTF8));
  return JS_NewArrayBufferCopy(context, bytes.at, bytes.length);
}

LC_HOST_FUNCTION(byte_length_utf8) {
  return JS_NewInt64(context, (int64_t)lc_bytes_from_text(context, argv[0], LC_UTF8).length);
}

static JSValue move(JSContext *context, JSValue target, JSValue target_start, JSValue source,
                    JSValue source_start, JSValue count) {
  int64_t most = integer_of(context, count, 0);
  lc_memory from =
      part_of(context, lc_memory_of(context, source), integer_of(context, source_start, 0), most);
  lc_memory to = part_of(context, lc_memory_of(context, target),
                         integer_of(context, target_start, 0), (int64_t)from.length);
  memmove(to.at, from.at, to.length);
  return JS_NewInt64(context, (int64_t)to.length);
}

LC_HOST_FUNCTION(copy) {
  return move(context, argv[1], argv[2], argv[0], argv[3], argv[4]);
}

LC_HOST_FUNCTION(copy_array_buffer) {
  return move(context, argv[0], argv[1], argv[2], argv[3], argv[4]);
}

static JSValue order_of(JSContext *context, lc_memory one, lc_memory other) {
  int order = memcmp(one.at, other.at, MIN(one.length, other.length));
  if (order == 0)
    order = (one.length > other.length) - (one.length < other.length);
  return JS_NewInt32(context, CLAMP(order, -1, 1));
}

LC_HOST_FUNCTION(compare) {
  return order_of(context, lc_memory_of(context, argv[0]), lc_memory_of(context, argv[1]));
}

LC_HOST_FUNCTION(compare_offset) {
  return order_of(context, range_of(context, lc_memory_of(context, argv[0]), argv[3], argv[5]),
                  range_of(context, lc_memory_of(context, argv[1]), argv[2], argv[4]));
}

/* Takes a buffer, a range, and the view to repeat. Returns -1 if that is empty. */
LC_HOST_FUNCTION(repeat) {
  lc_memory room = range_of(context, lc_memory_of(context, argv[0]), argv[1], argv[2]);
  lc_memory pattern = lc_memory_of(context, argv[3]);
  if (pattern.length == 0)
    return JS_NewInt32(context, room.length ? -1 : 0);
  memmove(room.at, pattern.at, MIN(room.length, pattern.length));
  for (size_t i = pattern.length; i < room.length; i++)
    room.at[i] = room.at[i - pattern.length];
  return JS_NewInt32(context, 0);
}

/* `argv` holds a buffer, something else and an offset. A negative offset counts from the end. */
static JSValue search(JSContext *context, JSValue *argv, lc_memory word, lc_encoding encoding,
                      JSValue direction, JSValue limit) {
  lc_memory text = lc_memory_of(context, argv[0]);
  int64_t stride = encoding == LC_UTF16 ? 2 : 1;
  if (stride == 2 && (text.length % 2 || word.length % 2))
    lc_unmodelled(context, "a search in UTF-16 among an odd number of bytes");
  int64_t length = (int64_t)text.length;
  int64_t end = integer_of(context, limit, length);
  end = CLAMP(end, 0, length) & -stride;
  int64_t at = integer_of(context, argv[2], 0);
  if (at < 0)
    at += length;
  if (word.length == 0)
    return JS_NewInt64(context, CLAMP(at, 0, end));
  bool is_forward = JS_ToBool(context, direction);
  int64_t last = end - (int64_t)word.length;
  if (is_forward && at > last)
    return JS_NewInt32(context, -1);
  at = (is_forward ? MAX(at, 0) : MIN(at, last)) & -stride;
  for (; at >= 0 && at <= last; at += is_forward ? stride : -stride)
    if (text.at[at] == word.at[0] && memcmp(text.at + at, word.at, word.length) == 0)
      return JS_NewInt64(context, at);
  return JS_NewInt32(context, -1);
}

LC_HOST_FUNCTION(index_of_string) {
  lc_encoding encoding = integer_of(context, argv[3], LC_UTF8);
  lc_memory word = lc_bytes_from_text(context, argv[1], encoding);
  /* Releases differ on a lone surrogate, which has become U+FFFD here. */
  if (encoding == LC_UTF8 && memmem(word.at, word.length, "\xEF\xBF\xBD", 3))
    lc_unmodelled(context, "a search of a buffer for a malformed character");
  return search(context, argv, word, encoding, argv[4], argv[5]);
}

LC_HOST_FUNCTION(index_of_buffer) {
  lc_encoding encoding = integer_of(context, argv[3], LC_UTF8);
  return search(context, argv, lc_memory_of(context, argv[1]), encoding, argv[4], argv[5]);
}

LC_HOST_FUNCTION(index_of_number) {
  uint8_t byte = (uint8_t)integer_of(context, argv[1], 0);
  return search(context, argv, (lc_memory){&byte, 1}, LC_LATIN1, argv[3], argv[4]);
}

static JSValue swap(JSContext *context, JSValue self G_GNUC_UNUSED, int argc G_GNUC_UNUSED,
                    JSValue *argv, int width) {
  lc_memory bytes = lc_memory_of(context, argv[0]);
  for (uint8_t *group = bytes.at; group + width <= bytes.at + bytes.length; group += width)
    for (uint8_t *low = group, *high = group + width - 1; low < high; low++, high--) {
      uint8_t kept = *low;
      *low = *high;
      *high = kept;
    }
  return JS_DupValue(context, argv[0]);
}

static lc_memory attached_memory_of(JSContext *context, JSValue value) {
  const qjs_object *object = JS_VALUE_GET_PTR(value);
  if ((lc_is_view(value) ? object->of_class.view->buffer : object)
          ->of_class.array_buffer->is_detached)
    lc_unmodelled(context, "reading a detached buffer");
  return lc_memory_of(context, value);
}

LC_HOST_FUNCTION(is_utf8) {
  return JS_NewBool(context, lc_is_utf8(attached_memory_of(context, argv[0])));
}

LC_HOST_FUNCTION(is_ascii) {
  lc_memory bytes = attached_memory_of(context, argv[0]);
  for (size_t i = 0; i < bytes.length; i++)
    if (bytes.at[i] >= 0x80)
      return JS_FALSE;
  return JS_TRUE;
}

/* Exports a function that also gets a number. Its name is made of two parts. */
static void export_variant(JSContext *context, JSValue host, const char *start, const char *end,
                           JSCFunctionMagic *function, int variant) {
  char name[32];
  g_snprintf(name, sizeof name, "%s%s", start, end);
  JS_SetPropertyStr(
      context, host, name,
      JS_NewCFunctionMagic(context, function, name, 4, JS_CFUNC_generic_magic, variant));
}

void lc_bind_buffer(JSContext *context, JSValue host) {
  static const char names[][10] = {"ascii",  "utf8", "base64", "ucs2",
                                   "latin1", "hex",  "",       "base64url"};
  for (int encoding = 0; encoding < (int)G_N_ELEMENTS(names); encoding++) {
    if (!*names[encoding])
      continue;
    export_variant(context, host, names[encoding], "Slice", slice_text, encoding);
    export_variant(context, host, names[encoding], "Write", write_text, encoding);
    if (encoding == LC_ASCII || encoding == LC_UTF8 || encoding == LC_LATIN1)
      export_variant(context, host, names[encoding], "WriteStatic", write_text, encoding);
  }
  export_variant(context, host, "swap", "16", swap, 2);
  export_variant(context, host, "swap", "32", swap, 4);
  export_variant(context, host, "swap", "64", swap, 8);
  LC_HOST_EXPORT("byteLengthUtf8", 1, byte_length_utf8);
  LC_HOST_EXPORT("compare", 2, compare);
  LC_HOST_EXPORT("compareOffset", 6, compare_offset);
  LC_HOST_EXPORT("copy", 5, copy);
  LC_HOST_EXPORT("copyArrayBuffer", 5, copy_array_buffer);
  LC_HOST_EXPORT("indexOfBuffer", 6, index_of_buffer);
  LC_HOST_EXPORT("indexOfNumber", 5, index_of_number);
  LC_HOST_EXPORT("indexOfString", 6, index_of_string);
  LC_HOST_EXPORT("isAscii", 1, is_ascii);
  LC_HOST_EXPORT("isUtf8", 1, is_utf8);

  /* Node has none of these. They are for buffer.js. */
  LC_HOST_EXPORT("bytesOf", 2, bytes_of);
  LC_HOST_EXPORT("repeat", 4, repeat);
}
