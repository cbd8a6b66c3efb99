/* What `inspect` needs to see and JavaScript cannot. util.js has the rest of the binding. */
#include "../engine/quickjs_layout.h"
#include "encodings.h"
#include "native.h"

#include <stddef.h>

static void append(JSContext *context, JSValue list, uint32_t *count, JSValue value) {
  JS_DefinePropertyValueUint32(context, list, (*count)++, JS_DupValue(context, value),
                               JS_PROP_C_W_E);
}

/* What an iterator of a Map or a Set has yet to give, with keys and values in one flat list. */
static JSValue entries_left(JSContext *context, const qjs_map_iterator *iterator, bool is_of_set) {
  JSValue list = JS_NewArray(context);
  if (JS_IsUndefined(iterator->map))
    return list;
  const qjs_link *end = &qjs_map_of(JS_VALUE_GET_PTR(iterator->map))->records;
  uint32_t count = 0;
  for (const qjs_link *link = (iterator->last ? &iterator->last->link : end)->next; link != end;
       link = link->next) {
    const qjs_record *record = (const void *)((const char *)link - offsetof(qjs_record, link));
    if (!record->is_deleted && iterator->kind != QJS_VALUES)
      append(context, list, &count, record->key);
    if (!record->is_deleted && iterator->kind != QJS_KEYS)
      append(context, list, &count, is_of_set ? record->key : record->value);
  }
  return list;
}

/* On request, it also tells whether the list holds pairs. */
LC_HOST_FUNCTION(preview_entries) {
  JSClassID id = JS_GetClassID(argv[0]);
  if (id != QJS_CLASS_MAP_ITERATOR && id != QJS_CLASS_SET_ITERATOR) {
    if (!lc_engine_of(context)->run->unseen)
      lc_unmodelled(context, "printing what a weak collection holds");
    return JS_NewArray(context);
  }
  const qjs_object *object = JS_VALUE_GET_PTR(argv[0]);
  const qjs_map_iterator *iterator = object->of_class.map_iterator;
  JSValue list = entries_left(context, iterator, id == QJS_CLASS_SET_ITERATOR);
  if (!JS_ToBool(context, argv[1]))
    return list;
  JSValue both = JS_NewArray(context);
  uint32_t count = 0;
  append(context, both, &count, list);
  append(context, both, &count, JS_NewBool(context, iterator->kind == QJS_ENTRIES));
  JS_FreeValue(context, list);
  return both;
}

void lc_bind_util(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("previewEntries", 2, preview_entries);
}
