/* Checks a value against one of the project's JSON Schemas, so that each format is defined once.
 *
 * It knows the keywords that those use: $ref into $defs, type, enum, minimum, maximum, minLength,
 * minItems, items, required, properties, additionalProperties, and if with then and else. */
#ifndef LOOPCHECK_HARNESS_SUPPORT_SCHEMA_H
#define LOOPCHECK_HARNESS_SUPPORT_SCHEMA_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* On failure, the empty array `path` receives the keys and indexes that lead to the fault. */
bool schema_check(const json_t *schema, const json_t *value, json_t *path, GError **error);

#endif
