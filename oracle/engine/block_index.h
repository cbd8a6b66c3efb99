/* Finds the block of a heap that an address lies in, and says what QuickJS keeps there. Blocks of
 * the base (checkpoints.h) are called old, and are classified once: the cold ones of an image by
 * the build, and the others when the index is made. The rest are new. */
#ifndef LOOPCHECK_ENGINE_BLOCK_INDEX_H
#define LOOPCHECK_ENGINE_BLOCK_INDEX_H

#include "heap.h"
#include "quickjs_layout.h"

#include <glib.h>

typedef enum {
  LC_BLOCK_UNKNOWN, /* Any word of it may be a pointer. */
  LC_BLOCK_OBJECT,
  LC_BLOCK_SHAPE,
  LC_BLOCK_VARIABLE,
  LC_BLOCK_FRAME,
  LC_BLOCK_COLLECTED, /* Anything else with a qjs_header */
  LC_BLOCK_PART,      /* Old, and belongs to one object, such as the elements of an array */
  LC_BLOCK_ATOM,      /* Old. QuickJS may still append to one in place. */
  LC_BLOCK_IGNORED,   /* Old, and is the runtime or a hash table */
} lc_block_kind;

typedef struct {
  size_t offset;
  uint32_t header; /* Where its qjs_header lies within it */
  uint32_t owner;  /* Of a part: the offset of its object */
  lc_block_kind kind;

  /* For a walk of the heap. They are stale unless `walk` is the index's. */
  uint32_t walk;
  uint32_t number;
} lc_block;

typedef struct {
  uint32_t offset;
  uint32_t kind : 4, detail : 28; /* Its `owner` or its `header` */
} lc_cold_block;

/* By address. One more entry gives the first block that is not cold. */
typedef struct {
  const lc_cold_block *table;
  size_t count;
} lc_cold_blocks;

typedef struct {
  const char *heap;
  const qjs_runtime *runtime;
  size_t old_bytes;
  size_t used_bytes;
  size_t collection_threshold; /* At the base. The collector changes it whenever it runs. */
  guint old_count;
  lc_cold_blocks cold;
  GHashTable *met_cold; /* From each cold grain that has been asked for to its lc_block */
  size_t start;         /* The offset of the first block that is not cold */
  GArray *blocks;       /* Of lc_block, by address from there */
  GArray *by_grain; /* Of uint32_t: for each LC_HEAP_GRAIN bytes of those, an index into `blocks` */
  uint32_t walk;
} lc_block_index;

/* The heap must be at its base. `frozen` lists what the collector has been made to forget, the
 * cold part first. */
void lc_block_index_init(lc_block_index *index, const lc_heap *heap, JSRuntime *runtime,
                         const qjs_link *frozen, lc_cold_blocks cold);
void lc_block_index_clear(lc_block_index *index);

/* Finds the new blocks of the heap as it is now, and begins a walk. */
void lc_block_index_update(lc_block_index *index);

lc_block *lc_cold_block_at(const lc_block_index *index, size_t offset);

/* NULL if the word points into no block. A pointer just past the end of a block finds that one. */
static inline lc_block *lc_block_at(const lc_block_index *index, uintptr_t word) {
  size_t offset = word - (uintptr_t)index->heap;
  if (offset > index->used_bytes)
    return NULL;
  if (offset < index->start)
    return lc_cold_block_at(index, offset);
  uint32_t found =
      g_array_index(index->by_grain, uint32_t, (offset - index->start) / LC_HEAP_GRAIN);
  return found ? &g_array_index(index->blocks, lc_block, found) : NULL;
}

#endif
