/* Lets the library rewrite what eval() and Function() are given. A context holds a pointer to the
 * function that evaluates source text, and no public call sets it to anything but QuickJS's own. */
#include "host.h"

/* The last fields of QuickJS's struct JSContext. */
typedef struct {
  lc_evaluator *evaluator;
  void *opaque;
} context_end;

static bool compiles(JSContext *context, JSValue self, const char *text, size_t length, int flags,
                     int scope) {
  lc_run_state *run = lc_engine_of(context)->run;
  run->compiling++;
  JSValue code =
      run->evaluator(context, self, text, length, "", flags | JS_EVAL_FLAG_COMPILE_ONLY, scope);
  run->compiling--;
  JS_FreeValue(context, JS_IsException(code) ? JS_GetException(context) : code);
  return !JS_IsException(code);
}

static JSValue evaluate(JSContext *context, JSValue self, const char *text, size_t length,
                        const char *name, int flags, int scope) {
  lc_engine *engine = lc_engine_of(context);
  /* The library compiles files, and has rewritten them already. */
  if (flags & JS_EVAL_FLAG_COMPILE_ONLY)
    return engine->run->evaluator(context, self, text, length, name, flags, scope);

  JSValue arguments[] = {JS_NewStringLen(context, text, length),
                         JS_NewBool(context, compiles(context, self, text, length, flags, scope))};
  JSValue source = lc_engine_checked(
      engine, JS_Call(context, engine->run->prepare_eval, JS_UNDEFINED, 2, arguments));
  text = JS_ToCStringLen(context, &length, source);
  JS_FreeValue(context, source);
  JS_FreeValue(context, arguments[0]);
  JSValue result = engine->run->evaluator(context, self, text, length, name, flags, scope);
  JS_FreeCString(context, text);
  return result;
}

LC_HOST_FUNCTION(on_eval) {
  lc_engine_of(context)->run->prepare_eval = JS_DupValue(context, argv[0]);
  return JS_UNDEFINED;
}

void lc_host_add_eval(JSContext *context, JSValue host) {
  void **last = (void **)context + lc_heap_block_size(context) / sizeof *last - 1;
  while (*last != JS_GetContextOpaque(context))
    last--;
  context_end *end = (context_end *)(last + 1) - 1;
  lc_engine_of(context)->run->evaluator = end->evaluator;
  end->evaluator = evaluate;
  LC_HOST_EXPORT("onEval", 1, on_eval);
}
