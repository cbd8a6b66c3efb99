/* QuickJS words its own errors differently from V8, and has no hook for them. It does format each
 * message with vsnprintf into a buffer of one size, so the build wraps that function. */
#include "host.h"

#include <string.h>

enum { MESSAGE_BUFFER_BYTES = 256 };

static _Thread_local lc_engine *watched;

void lc_engine_errors_watch(lc_engine *engine) {
  watched = engine;
}

/* Such an error may only mean that QuickJS lacks something that V8 has. */
static bool suggests_missing_feature(const char *format) {
  return strstr(format, "not a function") || strstr(format, "not a constructor");
}

static void notice(lc_engine *engine, const char *format) {
  if (strcmp(format, "stack overflow") == 0)
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   "the program reached the limit of about 8,000 nested calls or literals, near "
                   "which Node's own stack overflows; no option raises it");
  if (strcmp(format, "string too long") == 0 || strcmp(format, "out of memory") == 0)
    lc_engine_out_of_memory(engine);
  if (engine->run->compiling > 0)
    return;
  engine->run->varied = "the wording of an error that the engine made";
  engine->run->engine_errors++;
  if (suggests_missing_feature(format))
    engine->run->doubt = "the program called something that is no function in the oracle's engine";
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments);
int __wrap_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments);

int __wrap_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
  if (!watched || size != MESSAGE_BUFFER_BYTES)
    return __real_vsnprintf(buffer, size, format, arguments);
  notice(watched, format);
  if (watched->variant == 1 && watched->run->compiling == 0)
    return (int)g_strlcpy(buffer, "?", size);
  return __real_vsnprintf(buffer, size, format, arguments);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

LC_HOST_FUNCTION(unread_error) {
  lc_run_state *run = lc_engine_of(context)->run;
  run->engine_errors -= run->engine_errors > 0;
  return JS_UNDEFINED;
}

void lc_host_add_engine_errors(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("unreadError", 0, unread_error);
}
