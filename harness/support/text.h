/* Users' text, made safe to show on a terminal or to paste into a shell. */
#ifndef LOOPCHECK_HARNESS_SUPPORT_TEXT_H
#define LOOPCHECK_HARNESS_SUPPORT_TEXT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* Appends bytes on one line, with escapes such as \n and \x1b for all that is not printable. */
void append_visible(GString *out, const char *bytes, size_t length);

/* The same for a JSON string, which may hold NUL, and for a member of an object. */
void append_text(GString *out, const json_t *text);
void append_field(GString *out, const json_t *object, const char *key);

/* The same in double quotes. A very long line is cut short. */
void append_quoted(GString *out, const char *bytes, size_t length);

/* A JSON array of strings, with a separator between them. */
void append_joined(GString *out, const json_t *texts, const char *separator);

/* Appends a space and a word, quoted only if a shell needs it. */
void append_shell_word(GString *out, const char *word);

/* A JSON value, indented, with a final newline. */
void append_json(GString *out, const json_t *value);

/* "s", unless the count is one. */
const char *plural(size_t count);

/* Whether a descriptor is a terminal, and the user has not asked for plain text. */
bool wants_decoration(int descriptor);

#endif
