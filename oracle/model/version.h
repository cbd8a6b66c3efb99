/* Version numbers, and ranges of them. */
#ifndef LOOPCHECK_MODEL_VERSION_H
#define LOOPCHECK_MODEL_VERSION_H

#include <stdbool.h>
#include <stdint.h>

/* Major, minor and patch as the digits of one number, which orders versions. */
typedef int64_t lc_version;

enum { LC_VERSION_BASE = 100000 };

/* The versions from `first` up to, and not including, `end`. */
typedef struct {
  lc_version first;
  lc_version end;
} lc_span;

/* Reads "22", "v22.3" or "22.3.0-rc.1" as all the versions that it may mean. */
bool lc_version_parse(const char *text, lc_span *span);

/* Reads a range of lc_version_within() from the start of `text`. Returns where it ends, or NULL. */
const char *lc_range_read(const char *text, lc_span *span);

/* `text` has room for LC_VERSION_SIZE. */
void lc_version_format(lc_version version, char *text);

#endif
