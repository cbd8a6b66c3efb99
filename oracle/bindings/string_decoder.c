/* Decodes bytes that arrive in pieces, holding back a character until all of it is there. */
#include "encodings.h"
#include "native.h"

#include <string.h>

/* The library keeps this in a buffer, and shows it as `lastChar`, `lastNeed` and `lastTotal`. */
typedef struct {
  uint8_t held[4];
  uint8_t missing, count, encoding;
} decoder;

static decoder *decoder_of(JSContext *context, JSValue value) {
  lc_memory bytes = lc_memory_of(context, value);
  decoder *state = (decoder *)bytes.at;
  if (bytes.length != sizeof *state || state->missing + state->count > (int)sizeof state->held)
    lc_unmodelled(context, "a StringDecoder whose state was changed");
  return state;
}

static bool is_continuation(uint8_t byte) {
  return (byte & 0xC0) == 0x80;
}

static bool is_high_surrogate(const uint8_t *unit) {
  return (unit[1] & 0xFC) == 0xD8;
}

/* Moves to the held character what belongs to it. */
static void complete(decoder *state, lc_memory *piece) {
  while (state->missing > 0 && piece->length > 0) {
    if (state->encoding == LC_UTF8 && !is_continuation(*piece->at)) {
      state->missing = 0;
      return;
    }
    state->held[state->count++] = *piece->at++;
    piece->length--;
    state->missing--;
  }
}

/* Finds how many bytes at the end of a piece begin a character, and how long that will be. */
static size_t unfinished(lc_encoding encoding, lc_memory piece, size_t *whole) {
  const uint8_t *end = piece.at + piece.length;
  if (encoding == LC_BASE64 || encoding == LC_BASE64_URL) {
    *whole = 3;
    return piece.length % 3;
  }
  if (encoding == LC_UTF16) {
    *whole = piece.length % 2 ? 2 : 4;
    return piece.length % 2 ? 1 : is_high_surrogate(end - 2) ? 2 : 0;
  }
  for (size_t count = 1; encoding == LC_UTF8 && count <= MIN(piece.length, 3); count++) {
    uint8_t lead = *(end - count);
    if (is_continuation(lead))
      continue;
    *whole = lead >= 0xF8 ? 1 : lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    return count < *whole ? count : 0;
  }
  return 0;
}

static JSValue release(JSContext *context, decoder *state) {
  lc_memory held = {state->held, state->count};
  state->missing = state->count = 0;
  return lc_text_from_bytes(context, held, state->encoding);
}

static JSValue join(JSContext *context, JSValue start, JSValue end) {
  GString *text = g_string_truncate(lc_engine_of(context)->scratch, 0);
  JSValue parts[] = {start, end};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
    size_t length = 0;
    JSValue part = lc_engine_checked(lc_engine_of(context), parts[i]);
    const char *bytes = JS_ToCStringLen(context, &length, part);
    g_string_append_len(text, bytes, (gssize)length);
    JS_FreeCString(context, bytes);
    JS_FreeValue(context, part);
  }
  return JS_NewStringLen(context, text->str, text->len);
}

LC_HOST_FUNCTION(decode) {
  decoder *state = decoder_of(context, argv[0]);
  lc_memory piece = lc_memory_of(context, argv[1]);
  complete(state, &piece);
  if (state->missing > 0)
    return JS_NewString(context, "");
  JSValue start = state->count > 0 ? release(context, state) : JS_UNDEFINED;

  size_t whole = 0;
  size_t count = piece.length > 0 ? unfinished(state->encoding, piece, &whole) : 0;
  piece.length -= count;
  memcpy(state->held, piece.at + piece.length, count);
  state->count = (uint8_t)count;
  state->missing = (uint8_t)(count > 0 ? whole - count : 0);
  JSValue rest = lc_text_from_bytes(context, piece, state->encoding);
  return JS_IsUndefined(start) ? rest : join(context, start, rest);
}

LC_HOST_FUNCTION(flush) {
  return release(context, decoder_of(context, argv[0]));
}

void lc_bind_string_decoder(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("decode", 2, decode);
  LC_HOST_EXPORT("flush", 1, flush);
}
