/* V8 makes a generator's object before it evaluates the parameters, and QuickJS after. That shows
 * if they give the function another `prototype`, so this compares it before and after each call. */
#include "host.h"
#include "quickjs_layout.h"

static const JSClassID classes[] = {QJS_CLASS_GENERATOR_FUNCTION,
                                    QJS_CLASS_ASYNC_GENERATOR_FUNCTION};

static JSValue call_generator(JSContext *context, JSValue function, JSValue self, int argc,
                              JSValue *argv, int flags) {
  lc_run_state *run = lc_engine_of(context)->run;
  JSClassCall *call = run->call_generator[JS_GetClassID(function) == classes[1]];
  JSValue before = JS_GetProperty(context, function, run->prototype_key);
  JSValue generator = call(context, function, self, argc, argv, flags);
  JSValue after = JS_GetProperty(context, function, run->prototype_key);
  if (!JS_SameValue(context, before, after))
    run->doubt =
        "V8 and the oracle's engine differ on a generator whose parameters set a prototype";
  JS_FreeValue(context, before);
  JS_FreeValue(context, after);
  return generator;
}

void lc_host_watch_generators(JSContext *context) {
  const qjs_runtime *runtime = (void *)JS_GetRuntime(context);
  lc_engine_of(context)->run->prototype_key = JS_NewAtom(context, "prototype");
  for (size_t i = 0; i < G_N_ELEMENTS(classes); i++) {
    lc_engine_of(context)->run->call_generator[i] = runtime->classes[classes[i]].call;
    runtime->classes[classes[i]].call = call_generator;
  }
}
