/* The errors that QuickJS makes. Each gets an accessor in the place of its stack, which stacks.js
 * provides, and V8's order of keys.
 *
 * Those that QuickJS itself throws are also worded differently from V8's, and some only mean that
 * it has reached a limit or lacks a feature. It has no hook for them, so this follows the steps in
 * which it makes one:
 *
 * 1. It formats the message with vsnprintf, into a buffer of one size. The build wraps that call.
 * 2. It allocates the error, which is the next block of an object's size.
 * 3. It makes a string of the stack trace, and calls dbuf_free, which the build also wraps. The
 *    error is closed to new properties here, so that the string cannot become one.
 * 4. It releases the string. The program has not seen the error, which now gets its accessors.
 */
#include "host.h"
#include "quickjs_layout.h"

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
  if (!engine->run->unseen)
    doubt_wording(engine);
  return JS_DupValue(context, *message);
}

LC_HOST_FUNCTION(set_message) {
  int flags = JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE | JS_PROP_THROW;
  int defined =
      JS_DefinePropertyValueStr(context, self, "message", JS_DupValue(context, argv[0]), flags);
  return defined < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static void guard_stack(JSContext *context, JSValue error) {
  const lc_run_state *run = lc_engine_of(context)->run;
  JSAtom key = JS_NewAtom(context, "stack");
  JS_DefinePropertyGetSet(context, error, key, JS_DupValue(context, run->stack_getter),
                          JS_DupValue(context, run->stack_setter), JS_PROP_CONFIGURABLE);
  JS_FreeAtom(context, key);
}

void lc_engine_finish_error(lc_engine *engine) {
  JSContext *context = engine->run->context;
  lc_new_error made = engine->new_error;
  engine->new_error = (lc_new_error){0};
  ((qjs_header *)made.block)->flags |= QJS_IS_EXTENSIBLE;
  JSValue error = JS_MKPTR(JS_TAG_OBJECT, made.block);
  guard_stack(context, error);
  JSAtom key = JS_NewAtom(context, "message");
  JS_DefinePropertyGetSet(context, error, key,
                          JS_NewCFunctionData(context, get_message, 0, 0, 1, &made.message),
                          JS_NewCFunction(context, set_message, "", 1), JS_PROP_CONFIGURABLE);
  JS_FreeValue(context, made.message);
  JS_FreeAtom(context, key);
}

/* Stands in for the constructors of all the kinds of error, which `kind` tells apart. */
static JSValue construct_error(JSContext *context, JSValue target, int argc, JSValue *argv,
                               int kind) {
  JSValue made = lc_engine_of(context)->run->new_error(context, target, argc, argv, kind);
  if (JS_IsException(made))
    return made;
  const qjs_object *model = JS_VALUE_GET_PTR(made);
  JSValue prototype = JS_MKPTR(JS_TAG_OBJECT, (void *)model->shape->prototype);
  JSValue error = JS_NewObjectProtoClass(context, prototype, JS_GetClassID(made));
  guard_stack(context, error);
  for (int32_t i = 0; i < model->shape->count - 1; i++) /* The last is the stack. */
    JS_DefinePropertyValue(context, error, model->shape->properties[i].key,
                           JS_DupValue(context, model->slots[i]),
                           JS_PROP_WRITABLE | JS_PROP_CONFIGURABLE);
  JS_FreeValue(context, made);
  return error;
}

JSValue lc_host_throw_type_error(JSContext *context, const char *code, const char *message) {
  enum { TYPE_ERROR = 4 };
  JSValue text = JS_NewString(context, message);
  JSValue error = lc_engine_checked(lc_engine_of(context),
                                    construct_error(context, JS_UNDEFINED, 1, &text, TYPE_ERROR));
  JS_FreeValue(context, text);
  JS_SetPropertyStr(context, error, "code", JS_NewString(context, code));
  return JS_Throw(context, error);
}

/* V8 gives a syntax error no position, and puts the message after the stack. */
static void remove_properties(JSContext *context, JSValue error) {
  static const char *const names[] = {"fileName", "lineNumber", "columnNumber", "message"};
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

/* Whether the name of the innermost JavaScript's file begins so. */
static bool is_in(JSContext *context, const char *prefix) {
  JSAtom file = JS_ATOM_NULL;
  for (int level = 0; file == JS_ATOM_NULL && level <= MOST_NATIVE_FRAMES; level++)
    file = JS_GetScriptOrModuleName(context, level);
  if (file == JS_ATOM_NULL)
    return false;
  const char *name = JS_AtomToCString(context, file);
  bool found = g_str_has_prefix(name, prefix);
  JS_FreeCString(context, name);
  JS_FreeAtom(context, file);
  return found;
}

/* Whether the innermost JavaScript is the oracle's, such as a binding. Node may check its arguments
 * or accept them where that stumbles. Files in engine/ only stand in for the language. */
static bool is_in_node_api(JSContext *context) {
  return is_in(context, "loopcheck:") && !is_in(context, "loopcheck:engine/");
}

/* For `%j`, Node compares this message with that of a cycle of its own, and shows neither. */
static bool is_only_compared(JSContext *context, const char *format) {
  return strcmp(format, "circular reference") == 0 && is_in(context, "node:internal/util/inspect");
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
  if (watched->run->compiling == 0 && !is_only_compared(watched->run->context, format)) {
    notice(watched, format);
    if (watched->variant == 1)
      return (int)g_strlcpy(buffer, "?", size);
  }
  return __real_vsnprintf(buffer, size, format, arguments);
}

void __wrap_dbuf_free(void *buffer) {
  bool is_empty = ((const size_t *)buffer)[1] <= 1; /* Its size, with the final NUL */
  __real_dbuf_free(buffer);
  if (!watched || !watched->new_error.block || watched->new_error.stack)
    return;
  if (is_empty) { /* QuickJS shares one empty string, so no block will be released. */
    abandon_error(watched);
    return;
  }
  JSContext *context = watched->run->context;
  JSValue error = JS_MKPTR(JS_TAG_OBJECT, watched->new_error.block);
  watched->new_error.stack = watched->newest_block;
  watched->new_error.message = JS_GetPropertyStr(context, error, "message");
  remove_properties(context, error);
  JS_PreventExtensions(context, error);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

LC_HOST_FUNCTION(guard_stacks) {
  lc_run_state *run = lc_engine_of(context)->run;
  run->stack_getter = JS_DupValue(context, argv[0]);
  run->stack_setter = JS_DupValue(context, argv[1]);
  for (int i = 2; i < argc; i++) {
    qjs_object *constructor = JS_VALUE_GET_PTR(argv[i]);
    run->new_error = constructor->of_class.native.code;
    constructor->of_class.native.code = construct_error;
  }
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(backtrace) {
  enum { PLAIN_ERROR = -1 };
  JSValue none = JS_UNDEFINED;
  JSValue error = lc_engine_of(context)->run->new_error(context, none, 0, &none, PLAIN_ERROR);
  JSValue stack = JS_GetPropertyStr(context, error, "stack");
  JS_FreeValue(context, error);
  return stack;
}

void lc_host_add_engine_errors(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("guardStacks", 2, guard_stacks);
  LC_HOST_EXPORT("backtrace", 0, backtrace);
}
