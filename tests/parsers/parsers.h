#ifndef LOOPCHECK_TESTS_PARSERS_H
#define LOOPCHECK_TESTS_PARSERS_H

#include <stddef.h>

enum {
  PARSED_HEADER = 1 << 0,
  PARSED_VERSION = 1 << 1,
  PARSED_BASELINE = 1 << 2,
  PARSED_REPORT = 1 << 3,
};

/* Gives the bytes to each of the project's parsers, and uses what they accept as loopcheck would.
 * Aborts if one breaks a promise. Returns which accepted them. */
unsigned feed_parsers(const char *bytes, size_t length);

#endif
