#include "block_index.h"

static lc_block *block_of(const lc_block_index *index, const void *pointer) {
  return lc_block_at(index, (uintptr_t)pointer);
}

lc_block *lc_cold_block_at(const lc_block_index *index, size_t offset) {
  const lc_cold_block *entry = index->cold.table;
  if (!entry || offset < entry->offset)
    return NULL;
  lc_block *block = g_hash_table_lookup(index->met_cold, GSIZE_TO_POINTER(offset / LC_HEAP_GRAIN));
  if (block)
    return block;
  for (size_t count = index->cold.count; count > 1; count -= count / 2)
    entry += entry[count / 2].offset <= offset ? count / 2 : 0;
  if (entry->offset / LC_HEAP_GRAIN != offset / LC_HEAP_GRAIN) {
    block = g_rc_box_acquire(lc_cold_block_at(index, entry->offset));
  } else {
    block = g_rc_box_new(lc_block);
    *block = (lc_block){entry->offset, entry->detail, entry->detail, .kind = entry->kind};
  }
  g_hash_table_insert(index->met_cold, GSIZE_TO_POINTER(offset / LC_HEAP_GRAIN), block);
  return block;
}

/* Indexes the blocks from this offset on, in the place of those from `count` on. A block that has
 * the place and the size that it had before, as most do, needs no new entries in `by_grain`. */
static void find_blocks(lc_block_index *index, size_t offset, guint count) {
  const lc_heap *heap = (const void *)index->heap;
  size_t indexed_bytes = index->used_bytes;
  index->used_bytes = lc_heap_used(heap);
  g_array_set_size(index->by_grain,
                   (guint)((index->used_bytes - index->start) / LC_HEAP_GRAIN + 2));
  uint32_t *by_grain = &g_array_index(index->by_grain, uint32_t, 0);
  for (size_t end = 0; offset < index->used_bytes; offset = end, count++) {
    end = lc_heap_next_block(heap, offset);
    if (count == index->blocks->len)
      g_array_set_size(index->blocks, count + 1);
    lc_block *block = &g_array_index(index->blocks, lc_block, count);
    if (block->offset != offset || end > indexed_bytes || block[1].offset != end)
      for (size_t grain = offset / LC_HEAP_GRAIN; grain < end / LC_HEAP_GRAIN; grain++)
        by_grain[grain - index->start / LC_HEAP_GRAIN] = count;
    *block = (lc_block){offset, .kind = LC_BLOCK_UNKNOWN};
  }
  g_array_set_size(index->blocks, count);
}

static const qjs_header *header_of(const qjs_link *link) {
  return (const void *)((const char *)link - offsetof(qjs_header, collected));
}

static lc_block *classify(const lc_block_index *index, const qjs_header *header) {
  lc_block *block = block_of(index, header);
  block->header = (uint32_t)((size_t)((const char *)header - index->heap) - block->offset);
  block->kind = header->type == QJS_OBJECT     ? LC_BLOCK_OBJECT
                : header->type == QJS_SHAPE    ? LC_BLOCK_SHAPE
                : header->type == QJS_VARIABLE ? LC_BLOCK_VARIABLE
                : header->type == QJS_FRAME    ? LC_BLOCK_FRAME
                                               : LC_BLOCK_COLLECTED;
  return block;
}

static void mark(const lc_block_index *index, const void *pointer, lc_block_kind kind,
                 const lc_block *owner) {
  lc_block *block = block_of(index, pointer);
  if (!block)
    return;
  block->kind = kind;
  block->owner = owner ? (uint32_t)owner->offset : 0;
}

static void mark_parts(const lc_block_index *index, const qjs_object *object,
                       const lc_block *owner) {
  mark(index, object->slots, LC_BLOCK_PART, owner);
  if (qjs_has_elements(object))
    mark(index, object->of_class.dense.elements, LC_BLOCK_PART, owner);
  const qjs_map *map = qjs_map_of(object);
  if (!map)
    return;
  mark(index, map, LC_BLOCK_PART, owner);
  mark(index, map->table, LC_BLOCK_IGNORED, NULL);
  for (const qjs_link *link = map->records.next; link != &map->records; link = link->next)
    mark(index, link, LC_BLOCK_PART, owner);
}

static void classify_old(const lc_block_index *index, const qjs_link *list) {
  for (const qjs_link *link = list->previous; link != list; link = link->previous) {
    const void *header = header_of(link);
    if ((const char *)header < index->heap + index->start && list != &index->runtime->collected)
      break;
    const lc_block *block = classify(index, header);
    if (block->kind == LC_BLOCK_OBJECT)
      mark_parts(index, header, block);
  }
}

void lc_block_index_init(lc_block_index *index, const lc_heap *heap, JSRuntime *opaque_runtime,
                         const qjs_link *frozen, lc_cold_blocks cold) {
  const qjs_runtime *runtime = (const void *)opaque_runtime;
  *index =
      (lc_block_index){(const char *)heap,
                       runtime,
                       lc_heap_used(heap),
                       .collection_threshold = runtime->collection_threshold,
                       .cold = cold,
                       .met_cold = g_hash_table_new_full(NULL, NULL, NULL, g_rc_box_release),
                       .start = cold.table ? cold.table[cold.count].offset : lc_heap_first_block(),
                       .blocks = g_array_new(TRUE, TRUE, sizeof(lc_block)),
                       .by_grain = g_array_new(FALSE, TRUE, sizeof(uint32_t))};
  g_array_set_size(index->blocks, 1); /* So that 0 stands for no block */
  find_blocks(index, index->start, 1);
  index->old_count = index->blocks->len;

  classify_old(index, frozen);
  classify_old(index, &runtime->collected);
  const void *tables[] = {runtime, runtime->atoms, runtime->atom_table, runtime->shape_table};
  for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
    mark(index, tables[i], LC_BLOCK_IGNORED, NULL);
  for (int32_t atom = 0; atom < runtime->atom_capacity; atom++)
    if (qjs_atom_is_used(runtime->atoms[atom]) &&
        (const char *)runtime->atoms[atom] >= index->heap + index->start)
      mark(index, runtime->atoms[atom], LC_BLOCK_ATOM, NULL);
}

void lc_block_index_clear(lc_block_index *index) {
  g_hash_table_unref(index->met_cold);
  g_array_unref(index->blocks);
  g_array_unref(index->by_grain);
}

/* New members join the end of the collector's list, and stay there until it runs. One that is
 * missed counts as unknown, which can only keep two equal heaps apart. */
void lc_block_index_update(lc_block_index *index) {
  index->walk++;
  find_blocks(index, index->old_bytes + sizeof(size_t), index->old_count);
  const qjs_link *list = &index->runtime->collected;
  bool is_in_order = index->runtime->collection_threshold == index->collection_threshold;
  for (const qjs_link *link = list->previous; link != list; link = link->previous) {
    if ((const char *)link >= index->heap + index->old_bytes)
      classify(index, header_of(link));
    else if (is_in_order)
      break;
  }
}
