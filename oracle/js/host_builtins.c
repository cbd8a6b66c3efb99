/* Host functions with which lib/engine/ adjusts the built-ins of the language. natives.js there
 * describes them. */
#include "host.h"

enum { MOST_FRAMES = 8 };

/* Whether the innermost JavaScript on the stack is the library's, not counting files whose names
 * begin with `skipped`, which may be NULL. */
static bool is_library_running(JSContext *context, const char *skipped) {
  for (int level = 0; level < MOST_FRAMES; level++) {
    JSAtom atom = JS_GetScriptOrModuleName(context, level);
    if (atom == JS_ATOM_NULL)
      continue;
    const char *file = JS_AtomToCString(context, atom);
    bool is_skipped = skipped && g_str_has_prefix(file, skipped);
    bool is_library = g_str_has_prefix(file, "loopcheck:");
    JS_FreeCString(context, file);
    JS_FreeAtom(context, atom);
    if (!is_skipped)
      return is_library;
  }
  return false;
}

LC_HOST_FUNCTION(is_library_call) {
  return JS_NewBool(context, is_library_running(context, "loopcheck:engine/"));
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

/* The only class that the oracle adds, so its id is the same in an image and in every process. */
static JSClassID lender_class;

static int find_lent(JSContext *context, JSPropertyDescriptor *found, JSValue lender, JSAtom key) {
  JSValue members = JS_MKPTR(JS_TAG_OBJECT, JS_GetOpaque(lender, JS_GetClassID(lender)));
  if (!JS_GetOwnProperty(context, NULL, members, key) || !is_library_running(context, NULL))
    return 0;
  return JS_GetOwnProperty(context, found, members, key);
}

LC_HOST_FUNCTION(new_lender) {
  static const JSClassExoticMethods methods = {.get_own_property = find_lent};
  static const JSClassDef definition = {.class_name = "Object",
                                        .exotic = (JSClassExoticMethods *)&methods};
  JSRuntime *runtime = JS_GetRuntime(context);
  if (!JS_IsRegisteredClass(runtime, JS_NewClassID(&lender_class)))
    JS_NewClass(runtime, lender_class, &definition);
  JSValue lender = JS_NewObjectProtoClass(context, argv[1], lender_class);
  JS_SetOpaque(lender, JS_VALUE_GET_PTR(JS_DupValue(context, argv[0])));
  return lender;
}

void lc_host_add_builtins(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("isLibraryCall", 0, is_library_call);
  LC_HOST_EXPORT("isSameClass", 2, is_same_class);
  LC_HOST_EXPORT("intercepted", 2, intercepted);
  LC_HOST_EXPORT("newLender", 2, new_lender);
}
