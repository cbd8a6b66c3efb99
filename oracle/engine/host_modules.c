/* Host functions that compile and link code: the library's, and the program's. */
#include "host.h"
#include "quickjs_layout.h"

static JSValue find_file(JSContext *context, const char *name) {
  return JS_GetPropertyStr(context, lc_engine_of(context)->run->library, name);
}

/* A file that the start has run need not be in the image a second time. */
JSValue lc_host_library_file(JSContext *context, const char *name) {
  lc_run_state *run = lc_engine_of(context)->run;
  JSValue file = find_file(context, name);
  if (!JS_IsObject(file))
    return JS_UNDEFINED;
  size_t length = 0;
  const uint8_t *bytes = JS_GetArrayBuffer(context, &length, file);
  JSValue bytecode = JS_ReadObject(context, bytes, length, JS_READ_OBJ_BYTECODE);
  if (run->is_starting)
    JS_DetachArrayBuffer(context, file);
  JS_FreeValue(context, file);
  return JS_EvalFunction(context, bytecode);
}

LC_HOST_FUNCTION(library_file) {
  return lc_host_library_file(context, lc_host_text(context, argv[0]));
}

LC_HOST_FUNCTION(has_library_file) {
  JSValue bytecode = find_file(context, lc_host_text(context, argv[0]));
  JS_FreeValue(context, bytecode);
  return JS_NewBool(context, !JS_IsUndefined(bytecode));
}

static JSValue compile(JSContext *context, JSValue source, JSValue name, int type) {
  lc_run_state *run = lc_engine_of(context)->run;
  size_t length = 0;
  const char *text = JS_ToCStringLen(context, &length, source);
  run->compiling++;
  JSValue code =
      JS_Eval(context, text, length, lc_host_text(context, name), type | JS_EVAL_FLAG_COMPILE_ONLY);
  run->compiling--;
  JS_FreeCString(context, text);
  return code;
}

LC_HOST_FUNCTION(compile_script) {
  JSValue code = compile(context, argv[0], argv[1], JS_EVAL_TYPE_GLOBAL);
  return JS_IsException(code) ? code : JS_EvalFunction(context, code);
}

LC_HOST_FUNCTION(compile_module) {
  return compile(context, argv[0], argv[1], JS_EVAL_TYPE_MODULE);
}

LC_HOST_FUNCTION(remember) {
  lc_engine *engine = lc_engine_of(context);
  GHashTable *remembered = engine->program->remembered;
  const char *key = lc_host_text(context, argv[0]);
  const char *known = g_hash_table_lookup(remembered, key);
  if (known)
    return JS_NewString(context, known);
  /* Later runs skip this, so errors that QuickJS makes in it must leave no trace. */
  engine->run->compiling++;
  JSValue text = lc_engine_checked(engine, JS_Call(context, argv[1], JS_UNDEFINED, 0, NULL));
  engine->run->compiling--;
  g_hash_table_insert(remembered, (char *)key, (char *)lc_host_text(context, text));
  return text;
}

LC_HOST_FUNCTION(module_meta) {
  return JS_GetImportMeta(context, JS_VALUE_GET_PTR(argv[0]));
}

LC_HOST_FUNCTION(evaluate_module) {
  return JS_EvalFunction(context, JS_DupValue(context, argv[0]));
}

LC_HOST_FUNCTION(module_namespace) {
  return JS_GetModuleNamespace(context, JS_VALUE_GET_PTR(argv[0]));
}

LC_HOST_FUNCTION(set_module_namespace) {
  qjs_module *module = JS_VALUE_GET_PTR(argv[0]);
  JS_FreeValue(context, module->namespace);
  module->namespace = JS_DupValue(context, argv[1]);
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(module_awaits) {
  return JS_NewBool(context, ((const qjs_module *)JS_VALUE_GET_PTR(argv[0]))->has_await);
}

LC_HOST_FUNCTION(module_is_running) {
  const qjs_module *module = JS_VALUE_GET_PTR(argv[0]);
  return JS_NewBool(context, module->status == QJS_MODULE_IS_EVALUATING);
}

/* No other job has five arguments of which the third, the name of the importer, is a string. */
LC_HOST_FUNCTION(has_import_job) {
  const qjs_link *jobs = &((const qjs_runtime *)(void *)JS_GetRuntime(context))->jobs;
  for (const qjs_link *link = jobs->next; link != jobs; link = link->next) {
    const qjs_job *job = (const void *)link;
    if (job->count == 5 && JS_IsString(job->arguments[2]))
      return JS_TRUE;
  }
  return JS_FALSE;
}

static void define(JSContext *context, JSValue object, const char *key, JSValue value) {
  JS_DefinePropertyValueStr(context, object, key, value, JS_PROP_C_W_E);
}

static bool exports_variable(const qjs_module *module, int32_t variable) {
  for (int32_t i = 0; i < module->export_count; i++)
    if (!module->exports[i].is_indirect && module->exports[i].index == variable)
      return true;
  return false;
}

static JSValue describe_request(JSContext *context, const qjs_module *module, int32_t request) {
  JSValue names = JS_NewArray(context);
  uint32_t count = 0;
  bool passes_names = false;
  bool passes_all = false;
  for (int32_t i = 0; i < module->import_count; i++) {
    if (module->imports[i].request != request)
      continue;
    JSValue name = JS_AtomToString(context, module->imports[i].name);
    JS_DefinePropertyValueUint32(context, names, count++, name, JS_PROP_C_W_E);
    passes_names |= exports_variable(module, module->imports[i].variable);
  }
  for (int32_t i = 0; i < module->export_count; i++) {
    if (!module->exports[i].is_indirect || module->exports[i].index != request)
      continue;
    JSValue name = JS_AtomToString(context, module->exports[i].local_name);
    JS_DefinePropertyValueUint32(context, names, count++, name, JS_PROP_C_W_E);
    passes_names = true;
  }
  for (int32_t i = 0; i < module->star_count; i++)
    passes_all |= module->star_requests[i] == request;

  JSValue result = JS_NewObject(context);
  define(context, result, "attributes", JS_DupValue(context, module->requests[request].attributes));
  define(context, result, "names", names);
  define(context, result, "passesNames", JS_NewBool(context, passes_names));
  define(context, result, "passesAll", JS_NewBool(context, passes_all));
  return result;
}

LC_HOST_FUNCTION(module_requests) {
  const qjs_module *module = JS_VALUE_GET_PTR(argv[0]);
  JSValue list = JS_NewArray(context);
  for (int32_t i = 0; i < module->request_count; i++)
    JS_DefinePropertyValueUint32(context, list, (uint32_t)i, describe_request(context, module, i),
                                 JS_PROP_C_W_E);
  return list;
}

static char *resolve(JSContext *context, const char *referrer, const char *specifier, void *data) {
  lc_engine *engine = data;
  JSValue arguments[] = {JS_NewString(context, specifier), JS_NewString(context, referrer),
                         JS_NewBool(context, engine->run->compiling == 0)};
  JSValue name = lc_engine_call(engine, "resolveImport", G_N_ELEMENTS(arguments), arguments);
  JS_FreeValue(context, arguments[0]);
  JS_FreeValue(context, arguments[1]);
  char *resolved = js_strdup(context, lc_host_text(context, name));
  JS_FreeValue(context, name);
  return resolved;
}

static JSModuleDef *load(JSContext *context, const char *name, void *engine, JSValue attributes) {
  JSValue arguments[] = {JS_NewString(context, name), attributes};
  JSValue module = lc_engine_call(engine, "loadImport", G_N_ELEMENTS(arguments), arguments);
  JS_FreeValue(context, arguments[0]);
  JS_FreeValue(context, module); /* The context keeps it. */
  return JS_VALUE_GET_PTR(module);
}

void lc_host_add_modules(JSContext *context, JSValue host) {
  JS_SetModuleLoaderFunc2(JS_GetRuntime(context), resolve, load, NULL, lc_engine_of(context));
  LC_HOST_EXPORT("libraryFile", 1, library_file);
  LC_HOST_EXPORT("hasLibraryFile", 1, has_library_file);
  LC_HOST_EXPORT("compileScript", 2, compile_script);
  LC_HOST_EXPORT("compileModule", 2, compile_module);
  LC_HOST_EXPORT("remember", 2, remember);
  LC_HOST_EXPORT("moduleMeta", 1, module_meta);
  LC_HOST_EXPORT("evaluateModule", 1, evaluate_module);
  LC_HOST_EXPORT("moduleNamespace", 1, module_namespace);
  LC_HOST_EXPORT("setModuleNamespace", 2, set_module_namespace);
  LC_HOST_EXPORT("moduleAwaits", 1, module_awaits);
  LC_HOST_EXPORT("moduleIsRunning", 1, module_is_running);
  LC_HOST_EXPORT("hasImportJob", 0, has_import_job);
  LC_HOST_EXPORT("moduleRequests", 1, module_requests);
}
