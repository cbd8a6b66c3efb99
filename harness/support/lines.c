#include "harness/support/lines.h"

#include <string.h>

json_t *lines_of(const json_t *outcome) {
  const json_t *output = json_object_get(outcome, "stdout");
  const char *rest = json_string_value(output);
  json_t *lines = json_array();
  for (size_t left = json_string_length(output); left > 0;) {
    const char *newline = memchr(rest, '\n', left);
    size_t length = newline ? (size_t)(newline - rest) : left;
    json_array_append_new(lines, json_stringn_nocheck(rest, length));
    size_t taken = length + (newline != NULL);
    rest += taken;
    left -= taken;
  }
  return lines;
}
