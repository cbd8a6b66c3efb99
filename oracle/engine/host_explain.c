/* Host functions that only lib/explain/ uses. */
#include "host.h"
#include "trace.h"

static size_t number_in(JSContext *context, JSValue object, const char *key) {
  uint32_t number = 0;
  JS_ToUint32(context, &number, JS_GetPropertyStr(context, object, key));
  return number;
}

static const char *text_in(JSContext *context, JSValue object, const char *key) {
  JSValue value = JS_GetPropertyStr(context, object, key);
  const char *text = JS_IsString(value) ? lc_host_text(context, value) : NULL;
  JS_FreeValue(context, value);
  return text;
}

LC_HOST_FUNCTION(describe) {
  lc_engine *engine = lc_engine_of(context);
  GArray *callbacks = engine->program->trace->callbacks;
  size_t id = number_in(context, argv[0], "id");
  if (id * sizeof(lc_callback) >> 19 > (size_t)engine->program->limits.memory_mib)
    lc_engine_out_of_memory(engine);
  g_array_set_size(callbacks, MAX(callbacks->len, (guint)id + 1));
  g_array_index(callbacks, lc_callback, id) = (lc_callback){
      .kind = (lc_callback_kind)number_in(context, argv[0], "kind"),
      .id = id,
      .file = text_in(context, argv[0], "file"),
      .line = (int)number_in(context, argv[0], "line"),
      .method = text_in(context, argv[0], "method"),
      .amount = (int)number_in(context, argv[0], "amount"),
      .direct = number_in(context, argv[0], "direct"),
      .unrefed = number_in(context, argv[0], "unrefed"),
      .parent = number_in(context, argv[0], "parent"),
      .cleared_by = number_in(context, argv[0], "clearedBy"),
  };
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(begin) {
  lc_engine *engine = lc_engine_of(context);
  uint32_t id = 0;
  JS_ToUint32(context, &id, argv[0]);
  g_array_append_val(engine->program->trace->starts, ((lc_start){id, engine->output->len}));
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(retract) {
  lc_trace *trace = lc_engine_of(context)->program->trace;
  size_t id = --trace->callbacks->len;
  if (g_array_index(trace->starts, lc_start, trace->starts->len - 1).id == id)
    trace->starts->len--;
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(run_job) {
  return lc_host_run_job(context) < 0 ? JS_EXCEPTION : JS_UNDEFINED;
}

static JSValue new_explain(JSContext *context, const lc_program *program) {
  JSValue host = JS_NewObject(context);
  JS_SetPropertyStr(context, host, "mistake", JS_NewInt32(context, (int32_t)program->mistake));
  JS_SetPropertyStr(context, host, "traces", JS_NewBool(context, program->trace != NULL));
  LC_HOST_EXPORT("describe", 1, describe);
  LC_HOST_EXPORT("begin", 1, begin);
  LC_HOST_EXPORT("retract", 0, retract);
  LC_HOST_EXPORT("runJob", 0, run_job);
  return host;
}

void lc_host_add_explain(JSContext *context, JSValue host) {
  JS_SetPropertyStr(context, host, "explain", new_explain(context, lc_engine_of(context)->program));
}
