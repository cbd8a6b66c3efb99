/* Notices when the program replaces a method of a built-in. QuickJS has no hook for that, and makes
 * each method only when it is first read, so to read them all would slow every start and every
 * check. This compares the slots in which it keeps them instead, whose layout is private to it. */
#include "host.h"

#include <string.h>

/* The beginnings of QuickJS's JSShape and JSObject. */
typedef struct {
  void *header[3];
  uint32_t hashing[3];
  int capacity, count, deleted;
  void *next, *prototype;
  struct {
    uint32_t next : 26, flags : 6;
    JSAtom key;
  } properties[];
} shape;

typedef struct {
  uint64_t bits[2];
} slot;

typedef struct {
  void *header[4];
  const shape *shape;
  const slot *slots;
} object;

/* An object, and what its slots held. It lives on the program's heap. */
typedef struct {
  const object *owner;
  int count;
  slot *slots;
  bool *were_unmade;
} copy;

/* Whether a slot that differs only does so because QuickJS has now made its value. */
static bool was_only_made(JSContext *context, const copy *old, int index, JSClassID native_class) {
  const shape *now = old->owner->shape;
  if (!old->were_unmade[index] || now->properties[index].key == JS_ATOM_NULL ||
      (now->properties[index].flags & JS_PROP_TMASK) != JS_PROP_NORMAL)
    return false;
  JSValue value;
  memcpy(&value, &old->owner->slots[index], sizeof value);
  return !JS_IsFunction(context, value) || JS_GetClassID(value) == native_class;
}

/* The index of a slot that the program has changed, or -1. */
static int changed_slot(JSContext *context, copy *old, JSClassID native_class) {
  const object *owner = old->owner;
  if (owner->shape->count < old->count)
    return 0;
  if (memcmp(owner->slots, old->slots, (size_t)old->count * sizeof(slot)) == 0)
    return -1;
  for (int i = 0; i < old->count; i++) {
    if (memcmp(&owner->slots[i], &old->slots[i], sizeof(slot)) == 0)
      continue;
    if (!was_only_made(context, old, i, native_class))
      return i;
    old->slots[i] = owner->slots[i];
    old->were_unmade[i] = false;
  }
  return -1;
}

/* The index of a slot that was added and may matter, or -1. The language itself looks for
 * members whose key is a symbol. One that has been deleted again has lost its key. */
static int added_slot(JSContext *context, const copy *old, bool any_counts) {
  const shape *now = old->owner->shape;
  for (int i = old->count; i < now->count; i++) {
    JSAtom atom = now->properties[i].key;
    if (any_counts || atom == JS_ATOM_NULL)
      return i;
    JSValue key = JS_AtomToValue(context, atom);
    JS_FreeValue(context, key);
    if (JS_IsSymbol(key))
      return i;
  }
  return -1;
}

static JSValue finding(JSContext *context, int index, JSAtom key) {
  JSValue found = JS_NewObject(context);
  JS_DefinePropertyValueStr(context, found, "index", JS_NewInt32(context, index), JS_PROP_C_W_E);
  JS_DefinePropertyValueStr(context, found, "key",
                            key ? JS_AtomToString(context, key) : JS_UNDEFINED, JS_PROP_C_W_E);
  return found;
}

/* `data` holds the objects, a buffer of their copies, and a function of the class of built-ins. */
static JSValue find_replaced(JSContext *context, JSValue self G_GNUC_UNUSED, int argc G_GNUC_UNUSED,
                             JSValue *argv G_GNUC_UNUSED, int count, JSValue *data) {
  size_t size = 0;
  copy *copies = (void *)JS_GetArrayBuffer(context, &size, data[1]);
  for (int i = 0; i < count; i++) {
    const shape *now = copies[i].owner->shape;
    int index = changed_slot(context, &copies[i], JS_GetClassID(data[2]));
    if (index < 0)
      index = added_slot(context, &copies[i], i == 0);
    if (index >= 0)
      return finding(context, i, index < now->count ? now->properties[index].key : JS_ATOM_NULL);
  }
  return JS_UNDEFINED;
}

static copy copy_of(JSContext *context, JSValue value) {
  const object *owner = JS_VALUE_GET_PTR(value);
  size_t count = (size_t)owner->shape->count;
  copy made = {owner, (int)count, js_malloc(context, count * (sizeof(slot) + sizeof(bool))), NULL};
  made.were_unmade = (bool *)(made.slots + count);
  memcpy(made.slots, owner->slots, count * sizeof(slot));
  for (size_t i = 0; i < count; i++)
    made.were_unmade[i] = (owner->shape->properties[i].flags & JS_PROP_TMASK) == JS_PROP_AUTOINIT;
  return made;
}

LC_HOST_FUNCTION(watch_methods) {
  int32_t count = 0;
  JS_ToInt32(context, &count, JS_GetPropertyStr(context, argv[0], "length"));
  size_t size = (size_t)count * sizeof(copy);
  copy *copies = js_malloc(context, size);
  for (int32_t i = 0; i < count; i++)
    copies[i] = copy_of(context, JS_GetPropertyUint32(context, argv[0], (uint32_t)i));
  JSValue data[] = {argv[0], JS_NewArrayBuffer(context, (uint8_t *)copies, size, NULL, NULL, false),
                    JS_NewCFunction(context, watch_methods, "", 0)};
  return JS_NewCFunctionData(context, find_replaced, 0, count, G_N_ELEMENTS(data), data);
}

/* The key of a member of the second object that the first does not have alike, if there is one. */
LC_HOST_FUNCTION(find_unlike) {
  const object *model = JS_VALUE_GET_PTR(argv[1]);
  for (int i = 0; i < model->shape->count; i++) {
    JSAtom key = model->shape->properties[i].key;
    JSValue expected;
    memcpy(&expected, &model->slots[i], sizeof expected);
    JSValue found = JS_GetProperty(context, argv[0], key);
    if (JS_IsException(found))
      return found;
    bool is_alike = JS_StrictEq(context, found, expected);
    JS_FreeValue(context, found);
    if (!is_alike)
      return JS_AtomToString(context, key);
  }
  return JS_UNDEFINED;
}

void lc_host_add_watch(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("watchMethods", 1, watch_methods);
  LC_HOST_EXPORT("findUnlike", 2, find_unlike);
}
