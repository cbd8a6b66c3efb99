/* Errors that QuickJS itself throws. It words them differently from V8, and some only mean that it
 * has reached a limit or lacks a feature. It has no hook for them, so this follows the three steps
 * in which it makes one:
 *
 * 1. It formats the message with vsnprintf, into a buffer of one size. The build wraps that call.
 * 2. It allocates the error, which is the next block of an object's size.
 * 3. It writes the stack trace into a buffer, and calls dbuf_free, which the build also wraps. The
 *    error is now complete and the program has not seen it, so its message is put behind a getter.
 */
#include "host.h"

#include <string.h>

enum { MESSAGE_BUFFER_BYTES = 256, MOST_NATIVE_FRAMES = 4 };

#define WORDING "the wording of an error that the engine made"

static _Thread_local lc_engine *watched;

lc_engine *lc_engine_watched(void) {
  return watched;
}

static void doubt_wording(lc_engine *engine) {
  engine->run->doubt = "the program may depend on " WORDING;
}

/* QuickJS leaves a few errors without a stack trace. Nothing tells when those are read. */
static void abandon_error(lc_engine *engine) {
  if (engine->new_error.block)
    doubt_wording(engine);
  engine->new_error = (lc_new_error){0};
}

void lc_engine_errors_watch(lc_engine *engine) {
  if (watched)
    abandon_error(watched);
  watched = engine;
}

static JSValue get_message(JSContext *context, JSValue self G_GNUC_UNUSED, int argc G_GNUC_UNUSED,
                           JSValue *argv G_GNUC_UNUSED, int magic G_GNUC_UNUSED, JSValue *message) {
  lc_engine *engine = lc_engine_of(context);
  engine->run->wordings_read++;
  doubt_wording(engine);
  return JS_DupValue(context, *message);
}

LC_HOST_FUNCTION(set_message) {
  int flags = JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE | JS_PROP_THROW;
  int defined =
      JS_DefinePropertyValueStr(context, self, "message", JS_DupValue(context, argv[0]), flags);
  return defined < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static void guard_message(JSContext *context, JSValue error) {
  JSAtom key = JS_NewAtom(context, "message");
  JSValue message = JS_GetProperty(context, error, key);
  JS_DefinePropertyGetSet(context, error, key,
                          JS_NewCFunctionData(context, get_message, 0, 0, 1, &message),
                          JS_NewCFunction(context, set_message, "", 1), JS_PROP_CONFIGURABLE);
  JS_FreeValue(context, message);
  JS_FreeAtom(context, key);
}

/* QuickJS gives these to a syntax error, and V8 does not. */
static void remove_position(JSContext *context, JSValue error) {
  static const char *const names[] = {"fileName", "lineNumber", "columnNumber"};
  for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
    JSAtom key = JS_NewAtom(context, names[i]);
    JS_DeleteProperty(context, error, key, 0);
    JS_FreeAtom(context, key);
  }
}

static size_t object_bytes(JSContext *context) {
  JSValue object = JS_NewObject(context);
  size_t bytes = lc_heap_block_size(JS_VALUE_GET_PTR(object));
  JS_FreeValue(context, object);
  return bytes;
}

/* Whether the innermost JavaScript is the oracle's copy of Node's API. Node may check its arguments
 * or accept them where that copy stumbles. Files in engine/ only stand in for the language. */
static bool is_in_node_api(JSContext *context) {
  JSAtom file = JS_ATOM_NULL;
  for (int level = 0; file == JS_ATOM_NULL && level <= MOST_NATIVE_FRAMES; level++)
    file = JS_GetScriptOrModuleName(context, level);
  if (file == JS_ATOM_NULL)
    return false;
  const char *name = JS_AtomToCString(context, file);
  bool found = g_str_has_prefix(name, "loopcheck:") && !g_str_has_prefix(name, "loopcheck:engine/");
  JS_FreeCString(context, name);
  JS_FreeAtom(context, file);
  return found;
}

/* V8 has other limits, or none, so what the program does next in QuickJS says nothing. */
static void stop_at_limit(lc_engine *engine, const char *format) {
  static const char *const limits[][2] = {
      {"stack overflow", "about 8,000 nested calls or literals, near which Node's own stack "
                         "overflows"},
      {"too many arguments", "65,534 arguments in one call"},
      {"too many local variables", "65,534 variables in one function"},
      {"too many closure variables", "65,534 variables in one function"},
      {"BigInt is too large", "about a million bits in a BigInt"},
  };
  for (size_t i = 0; i < G_N_ELEMENTS(limits); i++)
    if (g_str_has_prefix(format, limits[i][0]))
      lc_engine_stop(engine, LC_END_UNDECIDED,
                     lc_program_text(engine->program,
                                     "the program reached the limit of %s; no option raises it",
                                     limits[i][1]));
  if (strcmp(format, "string too long") == 0 || g_str_has_prefix(format, "out of memory"))
    lc_engine_out_of_memory(engine);
}

static void notice(lc_engine *engine, const char *format) {
  lc_run_state *run = engine->run;
  abandon_error(engine);
  run->varied = WORDING;
  if (strstr(format, "not a function") || strstr(format, "not a constructor"))
    run->doubt = "the program called something that is no function in the oracle's engine";
  else if (strstr(format, "array buffer length"))
    run->doubt = "the oracle's engine refused the length of a buffer, which it limits to 2 GiB";
  else if (is_in_node_api(run->context))
    run->doubt = "the oracle's engine threw an error inside one of Node's functions";
  else if (run->reads_descriptors)
    doubt_wording(engine);
  engine->new_error.bytes = object_bytes(run->context);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments);
int __wrap_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments);
void __real_dbuf_free(void *buffer);
void __wrap_dbuf_free(void *buffer);

int __wrap_vsnprintf(char *buffer, size_t size, const char *format, va_list arguments) {
  if (!watched || size != MESSAGE_BUFFER_BYTES)
    return __real_vsnprintf(buffer, size, format, arguments);
  stop_at_limit(watched, format);
  if (watched->run->compiling == 0) {
    notice(watched, format);
    if (watched->variant == 1)
      return (int)g_strlcpy(buffer, "?", size);
  }
  return __real_vsnprintf(buffer, size, format, arguments);
}

void __wrap_dbuf_free(void *buffer) {
  __real_dbuf_free(buffer);
  if (!watched || !watched->new_error.block)
    return;
  JSValue error = JS_MKPTR(JS_TAG_OBJECT, watched->new_error.block);
  watched->new_error.block = NULL;
  remove_position(watched->run->context, error);
  guard_message(watched->run->context, error);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

LC_HOST_FUNCTION(wordings_read) {
  return JS_NewInt64(context, lc_engine_of(context)->run->wordings_read);
}

LC_HOST_FUNCTION(expect_descriptors) {
  lc_engine *engine = lc_engine_of(context);
  engine->run->reads_descriptors = true;
  return JS_UNDEFINED;
}

void lc_host_add_engine_errors(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("wordingsRead", 0, wordings_read);
  LC_HOST_EXPORT("expectDescriptors", 0, expect_descriptors);
}
