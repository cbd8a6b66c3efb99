#include "runner/error.h"

#include <errno.h>
#include <string.h>

bool fail(GError **error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  g_propagate_error(
      error, g_error_new_valist(g_quark_from_static_string("loopcheck"), 0, format, arguments));
  va_end(arguments);
  return false;
}

bool fail_system(GError **error, const char *subject, int code) {
  const char *advice = code == EMFILE ? " (lower --jobs, or raise `ulimit -n`)" : "";
  return fail(error, "%s: %s%s", subject, strerror(code), advice);
}
