/* Whether a release that can have Temporal does is an option of its build. The oracle models a
 * build without it, and doubts a run that looks for it. An accessor would not notice `in`, so the
 * global object becomes exotic: QuickJS then asks here about each key that it does not find on it.
 */
#include "host.h"
#include "quickjs_layout.h"

#include <string.h>

static int find_global(JSContext *context, JSPropertyDescriptor *found G_GNUC_UNUSED,
                       JSValue global G_GNUC_UNUSED, JSAtom key) {
  const char *name = JS_AtomToCString(context, key);
  if (strcmp(name, "Temporal") == 0 && lc_host_caller(context) == LC_CALLER_PROGRAM)
    lc_engine_of(context)->run->doubt =
        "the global Temporal, which some builds have, is not modelled";
  JS_FreeCString(context, name);
  return 0;
}

LC_HOST_FUNCTION(doubt_temporal) {
  static const JSClassExoticMethods methods = {.get_own_property = find_global};
  JSValue global = JS_GetGlobalObject(context);
  qjs_header *header = JS_VALUE_GET_PTR(global);
  ((qjs_runtime *)(void *)JS_GetRuntime(context))->classes[header->class_id].exotic = &methods;
  header->flags |= QJS_IS_EXOTIC;
  JS_FreeValue(context, global);
  return JS_UNDEFINED;
}

void lc_host_add_temporal(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("doubtTemporal", 0, doubt_temporal);
}
