/* The members of bindings that are written in C. index.js joins them with the others. */
#include "native.h"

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
