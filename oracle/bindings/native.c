/* The members of bindings that are written in C. index.js joins them with the others. */
#include "native.h"

JSValue lc_new_array(JSContext *context, const JSValue *items, uint32_t count) {
  JSValue array = JS_NewArray(context);
  for (uint32_t i = 0; i < count; i++)
    JS_DefinePropertyValueUint32(context, array, i, items[i], JS_PROP_C_W_E);
  return array;
}

static void add(JSContext *context, JSValue native, const char *name,
                void (*bind)(JSContext *, JSValue)) {
  JSValue members = JS_NewObject(context);
  bind(context, members);
  JS_SetPropertyStr(context, native, name, members);
}

void lc_host_add_bindings(JSContext *context, JSValue native) {
#define ADD(name) add(context, native, #name, lc_bind_##name);
  LC_NATIVE_BINDINGS(ADD)
}
