#include "harness/support/text.h"

#include <string.h>
#include <unistd.h>

#define MAX_QUOTED_BYTES 240

/* Controls, the byte order mark, and the marks that make a terminal break or reorder a line. */
static bool is_hidden(gunichar character) {
  return g_unichar_iscntrl(character) || character == 0xFEFF ||
         (character >= 0x2028 && character <= 0x202E) ||
         (character >= 0x2066 && character <= 0x2069);
}

static void append_escape(GString *out, char byte) {
  const char *name = byte == '\n' ? "\\n" : byte == '\r' ? "\\r" : byte == '\t' ? "\\t" : NULL;
  if (name)
    g_string_append(out, name);
  else
    g_string_append_printf(out, "\\x%02x", (unsigned char)byte);
}

/* `marked` holds the characters that get a backslash. */
static void append_escaped(GString *out, const char *bytes, size_t length, const char *marked) {
  for (const char *end = bytes + length; bytes < end;) {
    gunichar character = g_utf8_get_char_validated(bytes, end - bytes);
    if (!g_unichar_validate(character) || is_hidden(character)) {
      append_escape(out, *bytes++);
      continue;
    }
    if (strchr(marked, *bytes))
      g_string_append_c(out, '\\');
    g_string_append_unichar(out, character);
    bytes = g_utf8_next_char(bytes);
  }
}

void append_visible(GString *out, const char *bytes, size_t length) {
  append_escaped(out, bytes, length, "");
}

void append_text(GString *out, const json_t *text) {
  if (json_is_string(text))
    append_visible(out, json_string_value(text), json_string_length(text));
}

void append_field(GString *out, const json_t *object, const char *key) {
  append_text(out, json_object_get(object, key));
}

void append_quoted(GString *out, const char *bytes, size_t length) {
  g_string_append_c(out, '"');
  append_escaped(out, bytes, MIN(length, MAX_QUOTED_BYTES), "\"\\");
  g_string_append(out, length > MAX_QUOTED_BYTES ? "\"..." : "\"");
}

void append_joined(GString *out, const json_t *texts, const char *separator) {
  for (size_t i = 0; i < json_array_size(texts); i++) {
    g_string_append(out, i ? separator : "");
    append_text(out, json_array_get(texts, i));
  }
}

void append_shell_word(GString *out, const char *word) {
  static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:,@=";
  g_autofree char *quoted = *word && !word[strspn(word, plain)] ? NULL : g_shell_quote(word);
  g_string_append_printf(out, "%s%s", out->len ? " " : "", quoted ? quoted : word);
}

static int append_chunk(const char *chunk, size_t length, void *out) {
  g_string_append_len(out, chunk, length);
  return 0;
}

void append_json(GString *out, const json_t *value) {
  json_dump_callback(value, append_chunk, out, JSON_INDENT(2) | JSON_REAL_PRECISION(10));
  g_string_append_c(out, '\n');
}

const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}

bool wants_decoration(int descriptor) {
  const char *no_colour = g_getenv("NO_COLOR");
  return isatty(descriptor) && !(no_colour && *no_colour) &&
         g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}
