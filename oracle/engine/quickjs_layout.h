/* The private structures of QuickJS, as far as the oracle reads them. They are those of the commit
 * that docs/install.md names, and tests/unit/fingerprint_test.c fails if they move. */
#ifndef LOOPCHECK_ENGINE_QUICKJS_LAYOUT_H
#define LOOPCHECK_ENGINE_QUICKJS_LAYOUT_H

#include <quickjs.h>
#include <stdbool.h>
#include <stdint.h>

/* A node of a circular, doubly linked list. */
typedef struct qjs_link {
  const struct qjs_link *previous, *next;
} qjs_link;

typedef enum { QJS_OBJECT, QJS_BYTECODE, QJS_SHAPE, QJS_VARIABLE, QJS_FRAME, QJS_CONTEXT } qjs_type;

/* The start of everything that the cycle collector knows. */
typedef struct {
  int32_t references;
  uint8_t type : 4, other_bits : 4;
  uint8_t flags; /* Of an object, QJS_IS_DENSE among them; of a variable, whether it is detached */
  uint16_t class_id; /* Of a variable, how it was declared */
  qjs_link collected;
} qjs_header;

enum { QJS_IS_EXTENSIBLE = 1, QJS_IS_EXOTIC = 4, QJS_IS_DENSE = 8 };

enum {
  QJS_CLASS_OBJECT = 1,
  QJS_CLASS_ARRAY = 2,
  QJS_CLASS_ARGUMENTS = 8,
  QJS_CLASS_GENERATOR_FUNCTION = 16,
  QJS_CLASS_ARRAY_BUFFER = 19, /* Then SharedArrayBuffer */
  QJS_CLASS_FIRST_VIEW = 21,   /* The typed arrays, and last DataView */
  QJS_CLASS_DATA_VIEW = 33,
  QJS_CLASS_MAP = 35, /* Then Set, WeakMap and WeakSet */
  QJS_CLASS_WEAK_SET = 38,
  QJS_CLASS_ASYNC_GENERATOR_FUNCTION = 58,
  QJS_CLASS_MAP_ITERATOR = 43,
  QJS_CLASS_SET_ITERATOR,
};

/* An atom is an index into the runtime's table of strings and symbols, or with this bit a number.
 */
#define QJS_ATOM_IS_INDEX (UINT32_C(1) << 31)

typedef struct {
  int32_t references;
  uint32_t length : 31, is_wide : 1;
  uint32_t hashing[2];
  uint8_t characters[];
} qjs_string;

static inline uint16_t qjs_unit_at(const qjs_string *string, size_t index) {
  return string->is_wide ? ((const uint16_t *)(const void *)string->characters)[index]
                         : string->characters[index];
}

/* These bits of a symbol's hashing[0] make it a private name, which no reflection lists. */
#define QJS_PRIVATE_HASH ((UINT32_C(1) << 30) - 1)

/* A hidden class: the keys of an object's slots. A hash table of the keys precedes it. */
typedef struct {
  qjs_header header;
  uint8_t is_hashed;
  uint32_t hash, table_mask;
  int32_t capacity, count, deleted;
  const void *next_with_hash, *prototype;
  struct {
    uint32_t next : 26, flags : 6;
    JSAtom key; /* JS_ATOM_NULL once deleted */
  } properties[];
} qjs_shape;

typedef struct {
  int32_t references; /* Each iterator that stands on it adds one. */
  uint8_t is_deleted;
  qjs_link link;
  const void *next_with_hash;
  JSValue key, value;
} qjs_record;

typedef struct {
  int32_t is_weak;
  qjs_link records;
  uint32_t count;
  const void *table;
  int32_t table_bits;
} qjs_map;

typedef struct {
  JSValue map; /* Undefined once it is done */
  enum { QJS_KEYS, QJS_VALUES, QJS_ENTRIES } kind;
  const qjs_record *last; /* NULL before the first */
} qjs_map_iterator;

typedef struct {
  JSValue target, handler;
  uint8_t is_function, is_revoked;
} qjs_proxy;

typedef struct {
  int32_t length, most_length;
  uint8_t is_detached, is_shared;
  uint8_t *bytes;
} qjs_array_buffer;

/* A typed array or a DataView. It counts in bytes. */
typedef struct {
  qjs_link link;
  const void *self;
  const struct qjs_object *buffer;
  uint32_t offset, length;
  int32_t follows_length; /* Of a buffer that can be resized */
} qjs_view;

typedef struct qjs_object {
  qjs_header header;
  uint32_t weak_references;
  const qjs_shape *shape;
  const JSValue *slots; /* Or two pointers, as the property's flags say */
  union {
    uint64_t words[3];
    struct {
      uint64_t capacity;
      const JSValue *elements;
      uint32_t count;
    } dense;
    const qjs_map *map;
    const qjs_map_iterator *map_iterator;
    const qjs_proxy *proxy;
    const qjs_array_buffer *array_buffer;
    const qjs_view *view;
    struct {
      JSContext *realm;
      JSCFunctionMagic *code;
    } native;
  } of_class;
} qjs_object;

/* A suspended async function or generator. */
typedef struct {
  qjs_header header;
  JSValue self;
  int32_t argument_count, will_throw, has_returned;
  JSValue resolvers[2];
  const void *caller;
  JSValue function;
  const JSValue *arguments; /* Its variables and its operand stack follow these. */
  const void *variables, *captured;
  const uint8_t *next_instruction;
  int32_t argument_room, mode;
  const JSValue *stack_top;
} qjs_frame;

/* A variable that a closure has captured. Once its function has returned, it holds its value. */
typedef struct {
  qjs_header header;
  const JSValue *location;
  JSValue value;
} qjs_variable;

typedef struct {
  qjs_header header;
  const void *shapes_and_lists[10];
  JSValue builtins[20];
  uint64_t random_state;
  int32_t until_interrupt;
  qjs_link modules;
  const void *compilers[2], *opaque;
} qjs_context;

typedef struct {
  uint32_t id;
  JSAtom name;
  const void *collector_callbacks[2];
  JSClassCall *call;
  const JSClassExoticMethods *exotic;
} qjs_class;

typedef struct {
  JSMallocFunctions allocator;
  JSMallocState allocated;
  const char *name;
  int32_t atom_table_size, atom_count, atom_capacity, atom_threshold;
  const void *atom_table;
  const qjs_string *const *atoms; /* An entry that is not in use is odd. */
  int32_t free_atom, class_count;
  qjs_class *classes;
  qjs_link contexts, collected, unreferenced, scratch;
  uint8_t collector_phase;
  size_t collection_threshold;
  qjs_link weak_references;
  uintptr_t stack[3];
  JSValue exception;
  uint8_t exception_flags[2];
  const void *frame, *callbacks[4];
  qjs_link jobs;
  const void *module_callbacks[5];
  int64_t modules_evaluated;
  uint8_t can_block;
  JSSharedArrayBufferFunctions shared_buffers;
  uint8_t strip_flags;
  int32_t shape_table_bits, shape_table_size, shape_count;
  const void *shape_table;
} qjs_runtime;

static inline bool qjs_atom_is_used(const qjs_string *entry) {
  return ((uintptr_t)entry & 1) == 0;
}

/* Whether it keeps its elements in one array, and not as properties. */
static inline bool qjs_has_elements(const qjs_object *object) {
  uint16_t class_id = object->header.class_id;
  return (class_id == QJS_CLASS_ARRAY || class_id == QJS_CLASS_ARGUMENTS) &&
         object->header.flags & QJS_IS_DENSE;
}

/* NULL unless it is a Map or a Set, weak or not. */
static inline const qjs_map *qjs_map_of(const qjs_object *object) {
  uint16_t class_id = object->header.class_id;
  return class_id >= QJS_CLASS_MAP && class_id <= QJS_CLASS_WEAK_SET ? object->of_class.map : NULL;
}

/* The beginning of JSPromiseData */
typedef struct {
  JSPromiseStateEnum state;
  void *reactions[4];
  int is_handled;
} qjs_promise;

/* JSJobEntry, in the runtime's list of `jobs` */
typedef struct {
  qjs_link link;
  const void *context, *function;
  int32_t count;
  JSValue arguments[];
} qjs_job;

/* The beginning of JSModuleDef. A `request` is an index into `requests`. */
typedef struct {
  qjs_header header;
  JSAtom name;
  qjs_link link;
  const struct {
    JSAtom specifier;
    const void *module;
    JSValue attributes;
  } * requests;
  int32_t request_count, request_capacity;
  const struct {
    int32_t index; /* Of the request if it is indirect, and otherwise of the variable */
    const void *variable;
    int32_t is_indirect;
    JSAtom local_name, name;
  } * exports;
  int32_t export_count, export_capacity;
  const int32_t *star_requests; /* Those of `export *` */
  int32_t star_count, star_capacity;
  const struct {
    int32_t variable, is_namespace;
    JSAtom name;
    int32_t request;
  } * imports;
  int32_t import_count, import_capacity;
  JSValue namespace, function;
  const void *initializer;
  uint8_t has_await, is_resolved, has_function, status;
} qjs_module;

enum { QJS_MODULE_IS_EVALUATING = 3 };

#endif
