/* Host functions with which builtins/ adjusts the built-ins of the language. host-objects.d.ts
 * describes them. */
#include "host.h"
#include "quickjs_layout.h"

#include <string.h>

enum { MOST_FRAMES = 12 };

static bool has_prefix(JSContext *context, JSAtom file, const char *prefix) {
  const qjs_string *name = ((const qjs_runtime *)(void *)JS_GetRuntime(context))->atoms[file];
  size_t length = strlen(prefix);
  return !name->is_wide && name->length >= length && memcmp(name->characters, prefix, length) == 0;
}

/* The file of the innermost JavaScript on the stack, or JS_ATOM_NULL. Its code keeps the atom. */
static JSAtom running_file(JSContext *context, bool skips_engine) {
  for (int level = 0; level < MOST_FRAMES; level++) {
    JSAtom file = JS_GetScriptOrModuleName(context, level);
    JS_FreeAtom(context, file);
    if (file != JS_ATOM_NULL && !(skips_engine && has_prefix(context, file, "loopcheck:engine/")))
      return file;
  }
  return JS_ATOM_NULL;
}

static lc_caller author_of(JSContext *context, JSAtom file) {
  if (file == JS_ATOM_NULL)
    return LC_CALLER_PROGRAM;
  if (has_prefix(context, file, "loopcheck:"))
    return LC_CALLER_ORACLE;
  return has_prefix(context, file, "node:") ? LC_CALLER_NODE : LC_CALLER_PROGRAM;
}

lc_caller lc_host_caller(JSContext *context) {
  return author_of(context, running_file(context, true));
}

LC_HOST_FUNCTION(is_oracle_call) {
  return JS_NewBool(context, lc_host_caller(context) == LC_CALLER_ORACLE);
}

LC_HOST_FUNCTION(is_program_call) {
  return JS_NewBool(context, lc_host_caller(context) == LC_CALLER_PROGRAM);
}

LC_HOST_FUNCTION(calling_file) {
  return JS_AtomToString(context, running_file(context, true));
}

LC_HOST_FUNCTION(is_same_class) {
  return JS_NewBool(context, JS_GetClassID(argv[0]) == JS_GetClassID(argv[1]));
}

/* `data` holds the interceptor and the function that it stands in front of. */
static JSValue call_interceptor(JSContext *context, JSValue self, int argc, JSValue *argv,
                                int magic G_GNUC_UNUSED, JSValue *data) {
  JSValue list = JS_NewArray(context);
  for (int i = 0; i < argc; i++)
    JS_DefinePropertyValueUint32(context, list, (uint32_t)i, JS_DupValue(context, argv[i]),
                                 JS_PROP_C_W_E);
  JSValue arguments[] = {data[1], self, list};
  JSValue result = JS_Call(context, data[0], JS_UNDEFINED, G_N_ELEMENTS(arguments), arguments);
  JS_FreeValue(context, list);
  return result;
}

LC_HOST_FUNCTION(intercepted) {
  int32_t length = 0;
  JS_ToInt32(context, &length, JS_GetPropertyStr(context, argv[1], "length"));
  JSValue function = JS_NewCFunctionData(context, call_interceptor, length, 0, 2, argv);
  JS_DefinePropertyValueStr(context, function, "name", JS_GetPropertyStr(context, argv[1], "name"),
                            JS_PROP_CONFIGURABLE);
  return function;
}

static int find_lent(JSContext *context, JSPropertyDescriptor *found, JSValue lender, JSAtom key) {
  JSValue members = JS_MKPTR(JS_TAG_OBJECT, JS_GetOpaque(lender, JS_GetClassID(lender)));
  if (!JS_GetOwnProperty(context, NULL, members, key) ||
      author_of(context, running_file(context, false)) == LC_CALLER_PROGRAM)
    return 0;
  return JS_GetOwnProperty(context, found, members, key);
}

LC_HOST_FUNCTION(new_lender) {
  JSValue lender = JS_NewObjectProtoClass(context, argv[1], LC_CLASS_LENDER);
  JS_SetOpaque(lender, JS_VALUE_GET_PTR(JS_DupValue(context, argv[0])));
  return lender;
}

void lc_host_add_builtins(JSContext *context, JSValue host) {
  static const JSClassExoticMethods methods = {.get_own_property = find_lent};
  static const JSClassDef lender = {"Object", .exotic = (JSClassExoticMethods *)&methods};
  JS_NewClass(JS_GetRuntime(context), LC_CLASS_LENDER, &lender);
  LC_HOST_EXPORT("isOracleCall", 0, is_oracle_call);
  LC_HOST_EXPORT("isProgramCall", 0, is_program_call);
  LC_HOST_EXPORT("callingFile", 0, calling_file);
  LC_HOST_EXPORT("isSameClass", 2, is_same_class);
  LC_HOST_EXPORT("intercepted", 2, intercepted);
  LC_HOST_EXPORT("newLender", 2, new_lender);
}
