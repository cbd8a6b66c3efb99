/* Host functions that look into objects, or give them powers that V8's API has and QuickJS's lacks.
 * host-objects.d.ts describes them. */
#include "host.h"
#include "quickjs_layout.h"

static qjs_object *object_of(JSValue value) {
  return JS_VALUE_GET_PTR(value);
}

/* QuickJS asks this before it lists an opaque object's keys, by whatever route. */
static int list_keys(JSContext *context, JSPropertyEnum **keys, uint32_t *count, JSValue object) {
  lc_engine *engine = lc_engine_of(context);
  *keys = NULL;
  *count = 0;
  if (engine->run->unseen || lc_host_caller(context) == LC_CALLER_ORACLE)
    return 0;
  const char *kind = JS_AtomToCString(context, (JSAtom)object_of(object)->of_class.words[0]);
  lc_engine_stop(
      engine, LC_END_UNDECIDED,
      lc_program_text(engine->program, "printing or listing the keys of %s is not modelled", kind));
}

LC_HOST_FUNCTION(make_opaque) {
  if (JS_GetClassID(argv[0]) != QJS_CLASS_OBJECT)
    return JS_ThrowTypeError(context, "only an ordinary object can be made opaque");
  qjs_object *object = object_of(argv[0]);
  object->header.class_id = LC_CLASS_OPAQUE;
  object->header.flags |= QJS_IS_EXOTIC;
  object->of_class.words[0] = JS_ValueToAtom(context, argv[1]);
  return JS_DupValue(context, argv[0]);
}

LC_HOST_FUNCTION(opaque_kind) {
  if (JS_GetClassID(argv[0]) != LC_CLASS_OPAQUE)
    return JS_UNDEFINED;
  return JS_AtomToString(context, (JSAtom)object_of(argv[0])->of_class.words[0]);
}

LC_HOST_FUNCTION(unseen) {
  lc_run_state *run = lc_engine_of(context)->run;
  run->unseen++;
  JSValue result = JS_Call(context, argv[0], argv[1], MAX(argc - 2, 0), argv + 2);
  run->unseen--;
  return result;
}

LC_HOST_FUNCTION(is_unseen) {
  return JS_NewBool(context, lc_engine_of(context)->run->unseen > 0);
}

LC_HOST_FUNCTION(class_of) {
  return JS_NewInt32(context, (int32_t)JS_GetClassID(argv[0]));
}

LC_HOST_FUNCTION(proxy_parts) {
  const qjs_proxy *proxy = object_of(argv[0])->of_class.proxy;
  JSValue parts = JS_NewArray(context);
  for (uint32_t i = 0; i < 2; i++)
    JS_DefinePropertyValueUint32(
        context, parts, i,
        proxy->is_revoked ? JS_NULL : JS_DupValue(context, i ? proxy->handler : proxy->target),
        JS_PROP_C_W_E);
  return parts;
}

LC_HOST_FUNCTION(make_private) {
  ((qjs_string *)JS_VALUE_GET_PTR(argv[0]))->hashing[0] |= QJS_PRIVATE_HASH;
  return JS_DupValue(context, argv[0]);
}

void lc_host_add_objects(JSContext *context, JSValue host) {
  static const JSClassExoticMethods methods = {.get_own_property_names = list_keys};
  static const JSClassDef opaque = {"Object", .exotic = (JSClassExoticMethods *)&methods};
  JS_NewClass(JS_GetRuntime(context), LC_CLASS_OPAQUE, &opaque);
  LC_HOST_EXPORT("makeOpaque", 2, make_opaque);
  LC_HOST_EXPORT("opaqueKind", 1, opaque_kind);
  LC_HOST_EXPORT("unseen", 2, unseen);
  LC_HOST_EXPORT("isUnseen", 0, is_unseen);
  LC_HOST_EXPORT("classOf", 1, class_of);
  LC_HOST_EXPORT("proxyParts", 1, proxy_parts);
  LC_HOST_EXPORT("makePrivate", 1, make_private);
}
