#include "rehash.h"

#include "../quickjs_layout.h"

#include <stddef.h>
#include <string.h>

#define OWNER_OF(node, type, member) ((type *)(void *)((char *)(node)-offsetof(type, member)))

/* The constants and formulas below must be QuickJS's own. */

static uint32_t mix(uint32_t hash, uint32_t value) {
  return (hash + value) * UINT32_C(0x9e370001);
}

static void rehash_shape(const qjs_runtime *runtime, qjs_shape *shape) {
  shape->hash = 0;
  shape->next_with_hash = NULL;
  if (!shape->is_hashed)
    return;
  uint64_t prototype = (uintptr_t)shape->prototype;
  shape->hash = mix(mix(1, (uint32_t)prototype), (uint32_t)(prototype >> 32));
  for (int i = 0; i < shape->count; i++)
    shape->hash = mix(mix(shape->hash, shape->properties[i].key), shape->properties[i].flags);
  const void **table = (const void **)runtime->shape_table;
  const void **bucket = &table[shape->hash >> (32 - runtime->shape_table_bits)];
  shape->next_with_hash = *bucket;
  *bucket = shape;
}

static bool is_hashed_by_address(const qjs_record *record) {
  return !record->is_deleted && (JS_IsObject(record->key) || JS_IsSymbol(record->key));
}

static void unlink_address_keys(const void **place) {
  for (qjs_record *record = NULL; (record = (qjs_record *)*place);) {
    if (is_hashed_by_address(record))
      *place = record->next_with_hash;
    else
      place = &record->next_with_hash;
  }
}

static void rehash_map(const qjs_map *map) {
  const void **table = (const void **)map->table;
  for (size_t i = 0; i < (size_t)1 << map->table_bits; i++)
    unlink_address_keys(&table[i]);
  for (const qjs_link *link = map->records.next; link != &map->records; link = link->next) {
    qjs_record *record = OWNER_OF(link, qjs_record, link);
    if (!is_hashed_by_address(record))
      continue;
    uint64_t key =
        (uintptr_t)JS_VALUE_GET_PTR(record->key) ^ (uint32_t)JS_VALUE_GET_TAG(record->key);
    const void **bucket = &table[key * UINT64_C(0x61c8864680b583eb) >> (64 - map->table_bits)];
    record->next_with_hash = *bucket;
    *bucket = record;
  }
}

void lc_rehash(const lc_run_state *run) {
  enum { STACK_TOP = 1, STACK_LIMIT = 2 };
  qjs_runtime *runtime = (qjs_runtime *)(void *)run->runtime;
  runtime->stack[STACK_TOP] = runtime->stack[STACK_LIMIT] = 0;
  memset((void *)runtime->shape_table, 0, (size_t)runtime->shape_table_size * sizeof(void *));
  const qjs_link *list = &run->frozen;
  for (const qjs_link *link = list->next; link != list; link = link->next) {
    /* The list is in the order of addresses, and waiting for memory is most of this loop. */
    for (size_t line = 0; line < 4; line++)
      __builtin_prefetch((const char *)link + 2048 + 64 * line);
    qjs_header *header = OWNER_OF(link, qjs_header, collected);
    if (header->type == QJS_SHAPE)
      rehash_shape(runtime, (qjs_shape *)header);
    else if (header->type == QJS_OBJECT && qjs_map_of((qjs_object *)header))
      rehash_map(qjs_map_of((qjs_object *)header));
  }
}
