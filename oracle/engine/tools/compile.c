/* A build tool: compiles JavaScript files, and writes one object from their names to buffers
 * of their bytecode.
 * Usage: compile OUTPUT NAME=FILE...  The oracle's own CommonJS files.
 *        compile OUTPUT LIBRARY       A JSON object of scripts, as extract-library.cjs writes it.
 */
#include <glib.h>
#include <quickjs.h>
#include <stdlib.h>
#include <string.h>

/* Each of the oracle's files has its own copies of these, so a program may replace the globals. */
#define GLOBALS                                                                                    \
  "Array, ArrayBuffer, BigInt, Boolean, Error, Function, JSON, Map, Math, Number, Object, "        \
  "Promise, Proxy, Reflect, Set, String, Symbol, TypeError, Uint8Array, WeakMap, WeakSet, "        \
  "decodeURIComponent, globalThis, parseFloat, parseInt"

static _Noreturn void fail(const char *cause, const char *detail) {
  g_printerr("%s\n%s\n", cause, detail);
  _Exit(EXIT_FAILURE);
}

static char *read_text(const char *path) {
  char *text = NULL;
  GError *error = NULL;
  if (!g_file_get_contents(path, &text, NULL, &error))
    fail(path, error->message);
  return text;
}

static JSValue checked(JSContext *context, JSValue value) {
  if (!JS_IsException(value))
    return value;
  JSValue thrown = JS_GetException(context);
  fail(JS_ToCString(context, thrown),
       JS_ToCString(context, JS_GetPropertyStr(context, thrown, "stack")));
}

static JSValue compile(JSContext *context, const char *source, const char *label) {
  JSValue code =
      checked(context, JS_Eval(context, source, strlen(source), label, JS_EVAL_FLAG_COMPILE_ONLY));
  size_t length = 0;
  const uint8_t *bytes = JS_WriteObject(context, &length, code, JS_WRITE_OBJ_BYTECODE);
  return JS_NewArrayBufferCopy(context, bytes, length);
}

static void add_own_file(JSContext *context, JSValue files, const char *name, const char *path) {
  char *source = g_strdup_printf("({" GLOBALS "}) => function (module, exports, require) {%s\n}",
                                 read_text(path));
  JS_SetPropertyStr(context, files, name,
                    compile(context, source, g_strconcat("loopcheck:", name, NULL)));
}

static void add_library(JSContext *context, JSValue files, const char *path) {
  char *text = read_text(path);
  JSValue sources = checked(context, JS_ParseJSON(context, text, strlen(text), path));
  JSPropertyEnum *names = NULL;
  uint32_t count = 0;
  JS_GetOwnPropertyNames(context, &names, &count, sources, JS_GPN_STRING_MASK);
  for (uint32_t i = 0; i < count; i++) {
    const char *source = JS_ToCString(context, JS_GetProperty(context, sources, names[i].atom));
    JS_SetProperty(context, files, names[i].atom,
                   compile(context, source, JS_AtomToCString(context, names[i].atom)));
  }
}

int main(int argc, char **argv) {
  JSRuntime *runtime = JS_NewRuntime();
  JS_SetStripInfo(runtime, JS_STRIP_SOURCE);
  JSContext *context = JS_NewContext(runtime);

  JSValue files = JS_NewObject(context);
  for (int i = 2; i < argc; i++) {
    GStrv parts = g_strsplit(argv[i], "=", 2);
    if (parts[1])
      add_own_file(context, files, parts[0], parts[1]);
    else
      add_library(context, files, parts[0]);
  }
  size_t length = 0;
  const uint8_t *bytecode = JS_WriteObject(context, &length, files, 0);
  GError *error = NULL;
  if (!g_file_set_contents_full(argv[1], (const char *)bytecode, (gssize)length, 0, 0666, &error))
    fail(argv[1], error->message);
  _Exit(EXIT_SUCCESS); /* Nothing is freed, and a leak checker need not say so. */
}
