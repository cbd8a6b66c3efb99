#include "version.h"

#include "../oracle.h"

#include <glib.h>
#include <string.h>

static const lc_version major_unit = (lc_version)LC_VERSION_BASE * LC_VERSION_BASE;

/* Returns where the number ends, or NULL. */
static const char *read_version(const char *text, lc_span *span) {
  text += *text == 'v' || *text == 'V';
  span->first = 0;
  for (lc_version unit = major_unit;; unit /= LC_VERSION_BASE) {
    if (!g_ascii_isdigit(*text))
      return NULL;
    lc_version part = 0;
    while (g_ascii_isdigit(*text))
      if ((part = part * 10 + (*text++ - '0')) >= LC_VERSION_BASE)
        return NULL;
    span->first += part * unit;
    span->end = span->first + unit;
    if (*text != '.' || unit == 1)
      return text;
    text++;
  }
}

bool lc_version_parse(const char *text, lc_span *span) {
  const char *rest = read_version(text, span);
  if (!rest)
    return false;
  bool is_whole = span->end == span->first + 1;
  return *rest == '\0' || (is_whole && (*rest == '-' || *rest == '+'));
}

const char *lc_range_read(const char *text, lc_span *span) {
  bool has_low = *text != '-';
  *span = (lc_span){0, 0};
  const char *rest = has_low ? read_version(text, span) : text;
  if (!rest || *rest != '-')
    return rest;
  lc_span high = {0, INT64_MAX};
  rest++;
  if (!has_low || !strchr(" ,", *rest))
    rest = read_version(rest, &high);
  span->end = high.end;
  return span->first < span->end ? rest : NULL;
}

void lc_version_format(lc_version version, char *text) {
  g_snprintf(text, LC_VERSION_SIZE, "%d.%d.%d", (int)(version / major_unit),
             (int)(version / LC_VERSION_BASE % LC_VERSION_BASE), (int)(version % LC_VERSION_BASE));
}

int lc_version_within(const char *version, const char *range) {
  lc_span point;
  if (!lc_version_parse(version, &point))
    return -1;
  for (bool is_within = false;; range++) {
    lc_span span;
    if (!(range = lc_range_read(range, &span)) || (*range != '\0' && *range != ','))
      return -1;
    is_within |= span.first <= point.first && point.first < span.end;
    if (*range == '\0')
      return is_within;
  }
}
