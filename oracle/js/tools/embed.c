/* A build tool: compiles CommonJS files to bytecode, and writes a definition for library.h.
 * Usage: embed OUTPUT SYMBOL NAME=FILE... */
#include <glib.h>
#include <quickjs.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BYTES_PER_LINE = 24 };

static _Noreturn void fail(const char *cause, const char *detail) {
  g_printerr("%s\n%s\n", cause, detail);
  _Exit(EXIT_FAILURE);
}

static JSValue compile(JSContext *context, const char *name, const char *path) {
  g_autofree char *text = NULL;
  g_autoptr(GError) error = NULL;
  if (!g_file_get_contents(path, &text, NULL, &error))
    fail(path, error->message);
  g_autofree char *source = g_strdup_printf("(function (module, exports, require) {%s\n})", text);
  g_autofree char *label = g_strdup_printf("loopcheck:%s", name);
  JSValue code = JS_Eval(context, source, strlen(source), label, JS_EVAL_FLAG_COMPILE_ONLY);
  if (JS_IsException(code)) {
    JSValue thrown = JS_GetException(context);
    fail(JS_ToCString(context, thrown),
         JS_ToCString(context, JS_GetPropertyStr(context, thrown, "stack")));
  }
  return code;
}

static void append_bytecode(JSContext *context, GString *table, const char *symbol, JSValue files) {
  size_t length = 0;
  uint8_t *bytecode = JS_WriteObject(context, &length, files, JS_WRITE_OBJ_BYTECODE);
  g_string_append_printf(table, "const lc_bytecode %s = {\"", symbol);
  for (size_t i = 0; i < length; i++)
    g_string_append_printf(table, "%s\\%o", i % BYTES_PER_LINE ? "" : "\"\n\"", bytecode[i]);
  g_string_append_printf(table, "\", %zu};\n", length);
  js_free(context, bytecode);
}

int main(int argc, char **argv) {
  JSRuntime *runtime = JS_NewRuntime();
  JS_SetStripInfo(runtime, JS_STRIP_SOURCE);
  JSContext *context = JS_NewContext(runtime);

  JSValue files = JS_NewObject(context);
  for (int i = 3; i < argc; i++) {
    g_auto(GStrv) parts = g_strsplit(argv[i], "=", 2);
    JS_SetPropertyStr(context, files, parts[0], compile(context, parts[0], parts[1]));
  }
  g_autoptr(GString) table = g_string_new("#include \"js/library.h\"\n\n");
  append_bytecode(context, table, argv[2], files);
  JS_FreeValue(context, files);
  JS_FreeContext(context);
  JS_FreeRuntime(runtime);

  g_autoptr(GError) error = NULL;
  if (!g_file_set_contents(argv[1], table->str, (gssize)table->len, &error))
    fail(argv[1], error->message);
  return EXIT_SUCCESS;
}
