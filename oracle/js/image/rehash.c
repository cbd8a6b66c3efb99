#include "rehash.h"

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* The private structures of QuickJS 2025.09.13, as far as this file needs them. */

typedef struct link {
  struct link *previous, *next;
} link;

enum { TYPE_OBJECT = 0, TYPE_SHAPE = 2, CLASS_MAP = 35, CLASS_WEAK_SET = 38 };

typedef struct {
  int32_t references;
  uint8_t type : 4;
  uint16_t class_id;
  link collected;
} header;

typedef struct shape {
  header header;
  uint8_t is_hashed;
  uint32_t hash, table_mask;
  int32_t capacity, count, deleted;
  struct shape *next_with_hash;
  void *prototype;
  struct {
    uint32_t next : 26, flags : 6;
    JSAtom key;
  } properties[];
} shape;

typedef struct record {
  int32_t references;
  uint8_t is_deleted;
  link link;
  struct record *next_with_hash;
  JSValue key;
} record;

typedef struct {
  int32_t is_weak;
  link records;
  uint32_t count;
  record **table;
  int32_t table_bits;
} map;

typedef struct {
  header header;
  void *members[3];
  map *map;
} object;

typedef struct {
  char before_collected[136];
  link collected;
  char before_stack[72];
  uintptr_t stack_top, stack_limit;
  char before_shapes[172];
  int32_t shape_table_bits, shape_table_size, shape_count;
  shape **shape_table;
} runtime_fields;

#define OWNER_OF(node, type, member) ((type *)(void *)((char *)(node)-offsetof(type, member)))

static uint32_t mix(uint32_t hash, uint32_t value) {
  return (hash + value) * UINT32_C(0x9e370001);
}

static void rehash_shape(runtime_fields *runtime, shape *self) {
  self->hash = 0;
  self->next_with_hash = NULL;
  if (!self->is_hashed)
    return;
  uint64_t prototype = (uintptr_t)self->prototype;
  self->hash = mix(mix(1, (uint32_t)prototype), (uint32_t)(prototype >> 32));
  for (int i = 0; i < self->count; i++)
    self->hash = mix(mix(self->hash, self->properties[i].key), self->properties[i].flags);
  shape **bucket = &runtime->shape_table[self->hash >> (32 - runtime->shape_table_bits)];
  self->next_with_hash = *bucket;
  *bucket = self;
}

static bool is_hashed_by_address(const record *self) {
  return !self->is_deleted && (JS_IsObject(self->key) || JS_IsSymbol(self->key));
}

static void rehash_map(map *self) {
  for (size_t i = 0; i < (size_t)1 << self->table_bits; i++) {
    for (record **place = &self->table[i]; *place;) {
      if (is_hashed_by_address(*place))
        *place = (*place)->next_with_hash;
      else
        place = &(*place)->next_with_hash;
    }
  }
  for (link *node = self->records.next; node != &self->records; node = node->next) {
    record *each = OWNER_OF(node, record, link);
    if (!is_hashed_by_address(each))
      continue;
    uint64_t key = (uintptr_t)JS_VALUE_GET_PTR(each->key) ^ (uint32_t)JS_VALUE_GET_TAG(each->key);
    record **bucket = &self->table[key * UINT64_C(0x61c8864680b583eb) >> (64 - self->table_bits)];
    each->next_with_hash = *bucket;
    *bucket = each;
  }
}

void lc_rehash(JSRuntime *runtime) {
  runtime_fields *fields = (runtime_fields *)runtime;
  fields->stack_top = fields->stack_limit = 0;
  memset(fields->shape_table, 0, (size_t)fields->shape_table_size * sizeof(shape *));
  for (link *node = fields->collected.next; node != &fields->collected; node = node->next) {
    header *each = OWNER_OF(node, header, collected);
    if (each->type == TYPE_SHAPE)
      rehash_shape(fields, (shape *)each);
    if (each->type == TYPE_OBJECT && each->class_id >= CLASS_MAP &&
        each->class_id <= CLASS_WEAK_SET)
      rehash_map(((object *)each)->map);
  }
}
