/* Members of JSON objects, in which answers and reports travel. */
#ifndef LOOPCHECK_RUNNER_FIELDS_H
#define LOOPCHECK_RUNNER_FIELDS_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* A member that is absent, or of another type, reads as NULL, 0, false or empty. */
const char *field_text(const json_t *object, const char *key);
int field_int(const json_t *object, const char *key);
bool field_flag(const json_t *object, const char *key);
size_t field_count(const json_t *object, const char *key);
bool field_is(const json_t *object, const char *key, const char *text);

/* A JSON string from any bytes. Invalid UTF-8 becomes U+FFFD. NUL stays, so read the result with
 * json_string_length(), and load it with JSON_ALLOW_NUL. */
json_t *text_from_bytes(const char *bytes, size_t length);
json_t *text_from(const char *string);

/* A JSON array from a list that ends in NULL. A null list is empty. */
json_t *texts_from(const char *const *strings);

/* Stores bytes as text under `key`. If that changes them, "`key`_base64" holds them exactly. */
void field_set_bytes(json_t *object, const char *key, const char *bytes, size_t length);
GString *field_bytes(const json_t *object, const char *key);

/* Whether two objects have the same "stdout", byte for byte, and the same "exit". */
bool same_outcome(const json_t *a, const json_t *b);

/* The first such object in an array, or NULL. */
json_t *find_outcome(const json_t *outcomes, const json_t *wanted);

#endif
