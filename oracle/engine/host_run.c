/* Host functions through which a step reports what it does. */
#include "host.h"

#define MOST_OUTPUT_BYTES ((size_t)64 << 20)

static int32_t integer(JSContext *context, JSValue value) {
  int32_t number = 0;
  JS_ToInt32(context, &number, value);
  return number;
}

LC_HOST_FUNCTION(effect) {
  lc_engine *engine = lc_engine_of(context);
  lc_effect added = {(lc_effect_kind)integer(context, argv[0]), integer(context, argv[1]),
                     integer(context, argv[2]), integer(context, argv[3])};
  GArray *effects = engine->effects;
  /* A busy-wait reports on every turn, and only its last report counts. */
  if (added.kind == LC_EFFECT_WAIT && effects->len > 0 &&
      g_array_index(effects, lc_effect, effects->len - 1).kind == LC_EFFECT_WAIT)
    effects->len--;
  if (effects->len * sizeof added >> 17 > (size_t)engine->program->limits.memory_mib)
    lc_engine_out_of_memory(engine);
  g_array_append_val(effects, added);
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(print) {
  lc_engine *engine = lc_engine_of(context);
  GString *output = engine->output;
  size_t start = output->len;
  if (JS_IsString(argv[0])) {
    lc_host_append_text(context, output, argv[0]);
  } else {
    size_t length = 0;
    const uint8_t *bytes = lc_host_bytes(context, argv[0], &length);
    g_string_append_len(output, (const char *)bytes, (gssize)length);
  }
  if (output->len > MOST_OUTPUT_BYTES) {
    g_string_truncate(output, start);
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   "the program reached the limit of 64 MiB of output without returning to the "
                   "loop; no option raises it");
  }
  if (JS_ToBool(context, argv[1]))
    g_array_append_val(engine->loose, ((lc_loose){(uint32_t)start, (uint32_t)output->len}));
  return JS_NewInt64(context, (int64_t)(output->len - start));
}

LC_HOST_FUNCTION(byte_length) {
  size_t length = 0;
  JS_FreeCString(context, JS_ToCStringLen(context, &length, argv[0]));
  return JS_NewInt64(context, (int64_t)length);
}

LC_HOST_FUNCTION(may_lose) {
  lc_engine_of(context)->result.may_lose = (uint32_t)integer(context, argv[0]);
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(exit_run) {
  lc_engine *engine = lc_engine_of(context);
  engine->result.exit_code = (uint8_t)integer(context, argv[0]);
  lc_engine_stop(engine, LC_END_EXIT, NULL);
}

LC_HOST_FUNCTION(undecided) {
  lc_engine_stop(lc_engine_of(context), LC_END_UNDECIDED, lc_host_text(context, argv[0]));
}

LC_HOST_FUNCTION(invalid) {
  lc_engine_stop(lc_engine_of(context), LC_END_INVALID, lc_host_text(context, argv[0]));
}

LC_HOST_FUNCTION(doubt) {
  lc_engine_of(context)->run->doubt = lc_host_text(context, argv[0]);
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(guess) {
  lc_engine_of(context)->run->guess = JS_IsString(argv[0]) ? lc_host_text(context, argv[0]) : NULL;
  return JS_UNDEFINED;
}

LC_HOST_FUNCTION(vary) {
  lc_engine *engine = lc_engine_of(context);
  engine->run->varied = lc_host_text(context, argv[0]);
  return JS_NewInt32(context, engine->variant);
}

static JSValue ask(JSContext *context, bool is_odd) {
  lc_engine *engine = lc_engine_of(context);
  if (engine->result.questions == LC_MOST_QUESTIONS)
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   "one callback reached the limit of 64 races with the kernel or the pool; no "
                   "option raises it");
  uint64_t bit = UINT64_C(1) << engine->result.questions++;
  engine->result.odd |= is_odd ? bit : 0;
  return JS_NewBool(context, (engine->step.answers & bit) != 0);
}

LC_HOST_FUNCTION(late) {
  return ask(context, true);
}

LC_HOST_FUNCTION(either) {
  return ask(context, false);
}

LC_HOST_FUNCTION(has) {
  lc_engine *engine = lc_engine_of(context);
  const char *name = lc_host_text(context, argv[0]);
  lc_switch which = lc_switch_named(name);
  if (which == LC_SWITCH_COUNT)
    g_error("switches.def has no switch %s", name);
  return JS_NewBool(context, lc_has(engine->profile, which));
}

LC_HOST_FUNCTION(touch) {
  g_hash_table_add(lc_engine_of(context)->program->notes->apis,
                   (char *)lc_host_text(context, argv[0]));
  return JS_UNDEFINED;
}

void lc_host_add_run(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("effect", 4, effect);
  LC_HOST_EXPORT("print", 2, print);
  LC_HOST_EXPORT("byteLength", 1, byte_length);
  LC_HOST_EXPORT("mayLose", 1, may_lose);
  LC_HOST_EXPORT("exit", 1, exit_run);
  LC_HOST_EXPORT("undecided", 1, undecided);
  LC_HOST_EXPORT("invalid", 1, invalid);
  LC_HOST_EXPORT("doubt", 1, doubt);
  LC_HOST_EXPORT("guess", 1, guess);
  LC_HOST_EXPORT("vary", 1, vary);
  LC_HOST_EXPORT("late", 0, late);
  LC_HOST_EXPORT("either", 0, either);
  LC_HOST_EXPORT("has", 1, has);
  LC_HOST_EXPORT("touch", 1, touch);
}
