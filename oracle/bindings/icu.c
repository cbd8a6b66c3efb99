/* How many columns of a terminal a text takes. Node asks ICU, and this asks GLib. */
#include "encodings.h"
#include "native.h"

static bool is_between(gunichar character, gunichar first, gunichar last) {
  return character >= first && character <= last;
}

/* Whether the versions of Unicode in GLib and in the releases of Node may disagree about it. */
static bool is_disputed(gunichar character) {
  static const gunichar ranges[][2] = {
      {0x2630, 0x2637}, {0x268A, 0x268F}, {0x4DC0, 0x4DFF}, {0x1171E, 0x1171E}, {0x1D300, 0x1D376}};
  for (size_t i = 0; i < G_N_ELEMENTS(ranges); i++)
    if (is_between(character, ranges[i][0], ranges[i][1]))
      return true;
  return g_unichar_type(character) == G_UNICODE_UNASSIGNED;
}

static int width_of(gunichar character) {
  enum { SOFT_HYPHEN = 0xAD, FLAG_LETTER_A = 0x1F1E6, FLAG_LETTER_Z = 0x1F1FF };
  if (g_unichar_iswide(character) || is_between(character, FLAG_LETTER_A, FLAG_LETTER_Z))
    return 2;
  GUnicodeType type = g_unichar_type(character);
  return character == SOFT_HYPHEN ||
         (type != G_UNICODE_CONTROL && type != G_UNICODE_FORMAT &&
          type != G_UNICODE_ENCLOSING_MARK && type != G_UNICODE_NON_SPACING_MARK);
}

LC_HOST_FUNCTION(get_string_width) {
  lc_memory text = lc_bytes_from_text(context, argv[0], LC_UTF8);
  const char *end = (const char *)text.at + text.length;
  int32_t width = 0;
  for (const char *at = (const char *)text.at; at < end; at = g_utf8_next_char(at)) {
    if (is_disputed(g_utf8_get_char(at)) && !lc_engine_of(context)->run->unseen)
      lc_unmodelled(context, "the width of a character that Unicode has lately changed or added");
    width += width_of(g_utf8_get_char(at));
  }
  return JS_NewInt32(context, width);
}

void lc_bind_icu(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("getStringWidth", 1, get_string_width);
}
