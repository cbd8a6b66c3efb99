/* Host functions that say how the program was started. host-setup.d.ts has their
 * types. */
#include "host.h"

#include <string.h>
#include <sys/stat.h>

static const lc_setup *setup_of(JSContext *context) {
  return &lc_engine_of(context)->program->setup;
}

static JSValue list_of(JSContext *context, const char *const *words) {
  JSValue list = JS_NewArray(context);
  for (uint32_t i = 0; words && words[i]; i++)
    JS_SetPropertyUint32(context, list, i, JS_NewString(context, words[i]));
  return list;
}

LC_HOST_FUNCTION(flags) {
  return list_of(context, setup_of(context)->flags);
}

LC_HOST_FUNCTION(script_arguments) {
  return list_of(context, setup_of(context)->arguments);
}

LC_HOST_FUNCTION(environment) {
  JSValue variables = JS_NewObject(context);
  for (char **entry = lc_engine_of(context)->program->environment; *entry; entry++) {
    const char *equals = strchr(*entry, '=');
    if (!equals)
      continue;
    JSAtom name = JS_NewAtomLen(context, *entry, (size_t)(equals - *entry));
    JS_DefinePropertyValue(context, variables, name, JS_NewString(context, equals + 1),
                           JS_PROP_C_W_E);
    JS_FreeAtom(context, name);
  }
  return variables;
}

LC_HOST_FUNCTION(variable) {
  const char *value =
      g_environ_getenv(lc_engine_of(context)->program->environment, lc_host_text(context, argv[0]));
  return value ? JS_NewString(context, value) : JS_UNDEFINED;
}

LC_HOST_FUNCTION(caveat) {
  lc_engine_of(context)->program->notes->caveat = lc_host_text(context, argv[0]);
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(deviate) {
  lc_program *program = lc_engine_of(context)->program;
  program->notes->deviation = lc_program_text(program, "%s is not modelled for this Node release",
                                              lc_host_text(context, argv[0]));
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(io_uring) {
  lc_io_uring known = setup_of(context)->io_uring;
  return known == LC_IO_URING_UNKNOWN ? JS_UNDEFINED : JS_NewBool(context, known == LC_IO_URING_ON);
}

LC_HOST_FUNCTION(has_own_libuv) {
  return JS_NewBool(context, lc_engine_of(context)->program->has_own_libuv);
}

LC_HOST_FUNCTION(pipe_bytes) {
  return JS_NewInt64(context, (int64_t)setup_of(context)->pipe_bytes);
}

/* Leftovers of an earlier run; see search/leftovers.h. */

LC_HOST_FUNCTION(changed_at) {
  struct stat status;
  if (lstat(lc_host_text(context, argv[0]), &status) != 0)
    return JS_NewInt32(context, 0);
  return JS_NewFloat64(context,
                       (double)status.st_ctim.tv_sec + (double)status.st_ctim.tv_nsec / 1e9);
}

LC_HOST_FUNCTION(blame) {
  lc_program *program = lc_engine_of(context)->program;
  if (!program->notes->leftover)
    program->notes->leftover = lc_host_text(context, argv[0]);
  return JS_UNDEFINED;
}

static JSValue new_leftovers(JSContext *context) {
  JSValue host = JS_NewObject(context);
  LC_HOST_EXPORT("changedAt", 1, changed_at);
  LC_HOST_EXPORT("blame", 1, blame);
  return host;
}

void lc_host_add_setup(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("flags", 0, flags);
  LC_HOST_EXPORT("scriptArguments", 0, script_arguments);
  LC_HOST_EXPORT("environment", 0, environment);
  LC_HOST_EXPORT("variable", 1, variable);
  LC_HOST_EXPORT("caveat", 1, caveat);
  LC_HOST_EXPORT("deviate", 1, deviate);
  LC_HOST_EXPORT("ioUring", 0, io_uring);
  LC_HOST_EXPORT("hasOwnLibuv", 0, has_own_libuv);
  LC_HOST_EXPORT("pipeBytes", 0, pipe_bytes);
}

void lc_host_add_leftovers(JSContext *context, JSValue host) {
  JS_SetPropertyStr(context, host, "leftovers", new_leftovers(context));
}
