/* Reads a JSON file that people keep and edit, such as a baseline or a saved report. */
#ifndef LOOPCHECK_HARNESS_SUPPORT_DOCUMENT_H
#define LOOPCHECK_HARNESS_SUPPORT_DOCUMENT_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

typedef struct {
  const char *noun;   /* "baseline" */
  int format;         /* The newest "format" that is understood */
  const char *schema; /* A JSON Schema, as text */
  size_t max_mib;

  /* Optional: checks what a schema cannot, and fills `path` as schema_check() does. */
  bool (*check)(const json_t *document, json_t *path, GError **error);
} DocumentKind;

/* An error reads "FILE:LINE: cause". */
json_t *document_load(const DocumentKind *kind, const char *path, GError **error);

/* The same for text in memory. An error reads "LINE: cause". */
json_t *document_parse(const DocumentKind *kind, const char *text, size_t length, GError **error);

#endif
