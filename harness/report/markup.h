/* Users' text in XML and HTML. It is safe between tags and inside a quoted attribute. */
#ifndef LOOPCHECK_HARNESS_REPORT_MARKUP_H
#define LOOPCHECK_HARNESS_REPORT_MARKUP_H

#include <glib.h>
#include <jansson.h>

/* Appends any bytes. Newlines and tabs stay; what else is not printable shows as an escape. */
void markup_bytes(GString *out, const char *bytes, size_t length);

/* The same for a JSON string. An integer is written in digits, and anything else as nothing. */
void markup_value(GString *out, const json_t *value);

/* Appends trusted markup, with each {key} in it replaced by that member of the object. */
void markup_fill(GString *out, const char *template, const json_t *object);

/* Appends what one of the describe_...() functions says of a value. */
void markup_described(GString *out, void (*describe)(GString *out, const json_t *value),
                      const json_t *value);

#endif
