#include "version.h"

#include "../oracle.h"

#include <glib.h>

static const lc_version major_unit = (lc_version)LC_VERSION_BASE * LC_VERSION_BASE;

/* Returns where the number ends, or NULL. */
static const char *read_version(const char *text, lc_span *span) {
  text += *text == 'v' || *text == 'V';
  span->first = 0;
  for (lc_version unit = major_unit;; unit /= LC_VERSION_BASE) {
    if (!g_ascii_isdigit(*text))
      return NULL;
    char *end = NULL;
    guint64 part = g_ascii_strtoull(text, &end, 10);
    if (part >= LC_VERSION_BASE)
      return NULL;
    span->first += (lc_version)part * unit;
    span->end = span->first + unit;
    if (*end != '.' || unit == 1)
      return end;
    text = end + 1;
  }
}

bool lc_version_parse(const char *text, lc_span *span) {
  const char *rest = read_version(text, span);
  if (!rest)
    return false;
  bool is_whole = span->end == span->first + 1;
  return *rest == '\0' || (is_whole && (*rest == '-' || *rest == '+'));
}

bool lc_range_parse(const char *text, lc_span *span) {
  lc_span low = {0, 0};
  const char *rest = *text == '-' ? text : read_version(text, &low);
  if (!rest || (*rest != '\0' && *rest != '-'))
    return false;
  lc_span high = *rest == '\0' ? low : (lc_span){0, INT64_MAX};
  if (*rest == '-' && (rest[1] != '\0' || rest == text)) {
    rest = read_version(rest + 1, &high);
    if (!rest || *rest != '\0')
      return false;
  }
  *span = (lc_span){low.first, high.end};
  return span->first < span->end;
}

void lc_version_format(lc_version version, char *text) {
  g_snprintf(text, LC_VERSION_SIZE, "%d.%d.%d", (int)(version / major_unit),
             (int)(version / LC_VERSION_BASE % LC_VERSION_BASE), (int)(version % LC_VERSION_BASE));
}

int lc_version_within(const char *version, const char *range) {
  lc_span point;
  lc_span span;
  if (!lc_version_parse(version, &point) || !lc_range_parse(range, &span))
    return -1;
  return span.first <= point.first && point.first < span.end;
}
