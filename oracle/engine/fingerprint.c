#include "fingerprint.h"

#include "block_index.h"
#include "host.h"

#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

/* The walk writes the heap out as a list of words, and hashes that. These two, which are arbitrary
 * and so no program's data, mark a reference to a new block and the end of a list. */
#define REFERENCE UINT64_C(0x8b1d53a7c94e26f1)
#define END UINT64_C(0x5f27e0c3b8a4916d)

/* A string of up to this many characters is written out wherever it is used. */
enum { SHORT_STRING = 32 };

struct lc_fingerprinter {
  lc_checkpoints *checkpoints;
  lc_block_index index;
  const qjs_context *context;
  const qjs_string **old_atoms;
  int32_t old_atom_capacity;

  uint64_t *words;
  size_t length, room;
  GPtrArray *queue;     /* The blocks to write out, in the order in which they were reached */
  GPtrArray *old_roots; /* The old objects, variables and frames that have changed */
  GPtrArray
      *old_shapes; /* Likewise. The `number` of each counts the objects written that have it. */
  GArray *indexed; /* Of uint64_t: an object's keys that are numbers, each with its slot */
};

lc_digest lc_digest_extend(lc_digest digest, const void *bytes, size_t length) {
  XXH128_hash_t both[] = {{digest.low, digest.high}, XXH3_128bits(bytes, length)};
  XXH128_hash_t hash = XXH3_128bits(both, sizeof both);
  return (lc_digest){hash.low64, hash.high64};
}

/* Words and values */

static void put(lc_fingerprinter *self, uint64_t word) {
  if (self->length == self->room)
    self->words = g_renew(uint64_t, self->words, self->room = 2 * self->room + 1024);
  self->words[self->length++] = word;
}

static const void *start_of(const lc_fingerprinter *self, const lc_block *block) {
  return self->index.heap + block->offset;
}

static const void *header_of(const lc_fingerprinter *self, const lc_block *block) {
  return self->index.heap + block->offset + block->header;
}

/* Returns whether the walk had not come to the block before. */
static bool meet(const lc_fingerprinter *self, lc_block *block) {
  if (block->walk == self->index.walk)
    return false;
  block->walk = self->index.walk;
  block->number = 0;
  return true;
}

/* A word that may be a pointer. As in a conservative collector, one that looks like it is one. */
static void put_word(lc_fingerprinter *self, uint64_t word) {
  bool is_cold = word - (uintptr_t)self->index.heap < self->index.start;
  lc_block *block = is_cold ? NULL : lc_block_at(&self->index, word);
  if (!block || block->offset < self->index.old_bytes) {
    put(self, word);
    return;
  }
  if (meet(self, block) && !lc_heap_is_released(start_of(self, block))) {
    g_ptr_array_add(self->queue, block);
    block->number = self->queue->len;
  }
  uint64_t within = word - (uintptr_t)start_of(self, block);
  put(self, REFERENCE);
  put(self, block->number ? within << 28 | block->number : 0);
}

static void put_pointer(lc_fingerprinter *self, const void *pointer) {
  put_word(self, (uintptr_t)pointer);
}

static void put_words(lc_fingerprinter *self, const void *from, size_t bytes) {
  for (size_t offset = 0; offset < bytes; offset += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, (const char *)from + offset, sizeof word);
    put_word(self, word);
  }
}

static void put_text(lc_fingerprinter *self, const qjs_string *string) {
  size_t bytes = (size_t)string->length << string->is_wide;
  put(self, bytes << 1 | string->is_wide);
  for (size_t offset = 0; offset < bytes; offset += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, string->characters + offset, MIN(sizeof word, bytes - offset));
    put(self, word);
  }
}

static void put_value(lc_fingerprinter *self, JSValue value) {
  int tag = JS_VALUE_GET_TAG(value);
  const qjs_string *string = JS_VALUE_GET_PTR(value);
  bool is_short = tag == JS_TAG_STRING && string->length <= SHORT_STRING;
  bool is_small = tag >= JS_TAG_INT && tag <= JS_TAG_EXCEPTION;
  put(self,
      (uint64_t)(uint32_t)tag << 32 | (is_small ? (uint32_t)JS_VALUE_GET_INT(value) : is_short));
  if (is_short)
    put_text(self, string);
  else if (tag < 0)
    put_pointer(self, string);
  else if (!is_small)
    put(self, (uintptr_t)string); /* The bits of a double or of a short BigInt */
}

/* Objects */

static void put_property(lc_fingerprinter *self, const qjs_object *object, uint32_t slot) {
  uint32_t flags = object->shape->properties[slot].flags;
  put(self, (uint64_t)flags << 32 | object->shape->properties[slot].key);
  if ((flags & JS_PROP_TMASK) == JS_PROP_NORMAL)
    put_value(self, object->slots[slot]);
  else
    put_words(self, &object->slots[slot],
              (flags & JS_PROP_TMASK) == JS_PROP_VARREF ? sizeof(void *) : sizeof(JSValue));
}

static int compare_words(const void *a, const void *b) {
  return (*(const uint64_t *)a > *(const uint64_t *)b) -
         (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* A program sees names in the order in which they were added, and numbers in ascending order. So an
 * array that was filled out of order, as Promise.all() fills one, is written like any other. */
static void put_properties(lc_fingerprinter *self, const qjs_object *object) {
  GArray *indexed = self->indexed;
  indexed->len = 0;
  bool is_sorted = true;
  for (uint32_t slot = 0; slot < (uint32_t)object->shape->count; slot++) {
    JSAtom key = object->shape->properties[slot].key;
    uint64_t entry = (uint64_t)key << 32 | slot;
    if (key & QJS_ATOM_IS_INDEX) {
      is_sorted &= indexed->len == 0 || g_array_index(indexed, uint64_t, indexed->len - 1) < entry;
      g_array_append_val(indexed, entry);
    } else if (key != JS_ATOM_NULL) {
      put_property(self, object, slot);
    }
  }
  if (!is_sorted)
    qsort(indexed->data, indexed->len, sizeof(uint64_t), compare_words);
  for (guint i = 0; i < indexed->len; i++)
    put_property(self, object, (uint32_t)g_array_index(indexed, uint64_t, i));
  for (uint32_t i = 0; qjs_has_elements(object) && i < object->of_class.dense.count; i++) {
    put(self, (uint64_t)JS_PROP_C_W_E << 32 | QJS_ATOM_IS_INDEX | i);
    put_value(self, object->of_class.dense.elements[i]);
  }
  put(self, END);
}

/* The key of a weak map stays in it for a while after it has died. */
static void put_records(lc_fingerprinter *self, const qjs_map *map) {
  for (const qjs_link *link = map->records.next; link != &map->records; link = link->next) {
    const qjs_record *record = (const void *)((const char *)link - offsetof(qjs_record, link));
    if (record->references > 1 || record->is_deleted) {
      put(self, (uint64_t)record->references << 8 | record->is_deleted);
      put_pointer(self, record); /* An iterator stands on it. */
    }
    if (record->is_deleted ||
        (map->is_weak && *(const int32_t *)JS_VALUE_GET_PTR(record->key) == 0))
      continue;
    put_value(self, record->key);
    put_value(self, record->value);
  }
  put(self, END);
}

static void put_object(lc_fingerprinter *self, const qjs_object *object) {
  uint16_t class_id = object->header.class_id;
  bool is_array = class_id == QJS_CLASS_ARRAY || class_id == QJS_CLASS_ARGUMENTS;
  put(self, (uint64_t)class_id << 8 | (object->header.flags & ~(is_array ? QJS_IS_DENSE : 0U)));
  lc_block *shape = lc_block_at(&self->index, (uintptr_t)object->shape);
  if (shape->offset < self->index.old_bytes)
    shape->number++;
  put_pointer(self, object->shape->prototype);
  put_properties(self, object);
  if (qjs_map_of(object))
    put_records(self, qjs_map_of(object));
  else if (!is_array && class_id != QJS_CLASS_OBJECT)
    put_words(self, object->of_class.words, sizeof object->of_class.words);
}

static void put_variable(lc_fingerprinter *self, const qjs_variable *variable) {
  put(self, (uint64_t)variable->header.class_id << 8 | variable->header.flags);
  if (variable->header.flags)
    put_value(self, variable->value);
  else
    put_pointer(self, variable->location);
}

static void put_frame(lc_fingerprinter *self, const qjs_frame *frame) {
  put_value(self, frame->resolvers[0]);
  put_value(self, frame->resolvers[1]);
  put(self, (uint64_t)frame->has_returned);
  if (frame->has_returned)
    return;
  put(self, (uint64_t)frame->argument_count << 1 | (frame->will_throw != 0));
  put_value(self, frame->self);
  put_value(self, frame->function);
  put_pointer(self, frame->next_instruction);
  for (const JSValue *value = frame->arguments; value < frame->stack_top; value++)
    put_value(self, *value);
  put(self, END);
}

static void put_shape(lc_fingerprinter *self, const qjs_shape *shape) {
  put_pointer(self, shape->prototype);
  for (int32_t slot = 0; slot < shape->count; slot++)
    put(self, (uint64_t)shape->properties[slot].flags << 32 | shape->properties[slot].key);
  put(self, END);
}

static void put_block(lc_fingerprinter *self, const lc_block *block) {
  const void *header = header_of(self, block);
  size_t bytes = lc_heap_block_size(start_of(self, block));
  put(self, block->kind);
  switch (block->kind) {
  case LC_BLOCK_OBJECT:
    put_object(self, header);
    break;
  case LC_BLOCK_SHAPE:
    put_shape(self, header);
    break;
  case LC_BLOCK_VARIABLE:
    put_variable(self, header);
    break;
  case LC_BLOCK_FRAME:
    put_frame(self, header);
    break;
  case LC_BLOCK_COLLECTED:
    put(self, bytes << 4 | ((const qjs_header *)header)->type);
    put_words(self, (const qjs_header *)header + 1, bytes - sizeof(qjs_header));
    break;
  default:
    put(self, bytes);
    put_words(self, header, bytes);
  }
}

/* The roots: what has changed in the base */

/* Whether a change to a word of an atom, or of something that the collector knows, can mean
 * nothing. */
static bool is_bookkeeping(const lc_fingerprinter *self, const lc_block *block, const char *word,
                           uint64_t before) {
  ptrdiff_t at = word - (const char *)header_of(self, block);
  if (at == 0) /* It begins with the count of references. */
    return memcmp(word + sizeof(int32_t), (char *)&before + sizeof(int32_t), sizeof(int32_t)) == 0;
  if (block->kind == LC_BLOCK_ATOM)
    return at == offsetof(qjs_string, hashing);
  if (at < (ptrdiff_t)sizeof(qjs_header))
    return true;
  if (block->kind == LC_BLOCK_SHAPE)
    return at == offsetof(qjs_shape, is_hashed) || at == offsetof(qjs_shape, next_with_hash);
  if (block->kind == LC_BLOCK_OBJECT)
    return at == offsetof(qjs_object, weak_references);
  return word == (const char *)&self->context->until_interrupt;
}

static size_t note_change(void *fingerprinter, size_t offset, uint64_t before) {
  lc_fingerprinter *self = fingerprinter;
  const char *word = self->index.heap + offset;
  lc_block *block = lc_block_at(&self->index, (uintptr_t)word);
  size_t end = block ? block->offset + lc_heap_block_size(start_of(self, block)) : 0;
  if (!block || offset < block->offset || offset >= end)
    return offset;
  if (block->kind == LC_BLOCK_IGNORED || lc_heap_is_released(start_of(self, block)))
    return end;
  if (block->kind == LC_BLOCK_PART)
    block = lc_block_at(&self->index, (uintptr_t)self->index.heap + block->owner);
  else if (block->kind != LC_BLOCK_UNKNOWN && is_bookkeeping(self, block, word, before))
    return offset;

  if (block->kind == LC_BLOCK_UNKNOWN || block->kind == LC_BLOCK_COLLECTED ||
      block->kind == LC_BLOCK_ATOM) {
    put(self, offset);
    put_words(self, word, sizeof before);
    return offset;
  }
  if (meet(self, block) && !lc_heap_is_released(start_of(self, block)) &&
      ((const qjs_header *)header_of(self, block))->references > 0)
    g_ptr_array_add(block->kind == LC_BLOCK_SHAPE ? self->old_shapes : self->old_roots, block);
  return end;
}

static int compare_blocks(const void *a, const void *b) {
  return compare_words(&(*(lc_block *const *)a)->offset, &(*(lc_block *const *)b)->offset);
}

/* Shapes and code name an atom by its number, so what each new number stands for is part of the
 * state. */
static void put_new_atoms(lc_fingerprinter *self) {
  enum { AT_ONCE = 128 };
  const qjs_runtime *runtime = self->index.runtime;
  for (int32_t first = 0; first < runtime->atom_capacity; first += AT_ONCE) {
    int32_t end = MIN(first + AT_ONCE, runtime->atom_capacity);
    if (end <= self->old_atom_capacity && memcmp(runtime->atoms + first, self->old_atoms + first,
                                                 (size_t)(end - first) * sizeof(void *)) == 0)
      continue;
    for (int32_t atom = first; atom < end; atom++) {
      const qjs_string *text = runtime->atoms[atom];
      if (!qjs_atom_is_used(text) ||
          (atom < self->old_atom_capacity && text == self->old_atoms[atom]))
        continue;
      put(self, (uint64_t)atom << 32 | text->hashing[0]); /* That tells symbols from strings. */
      put_text(self, text);
    }
  }
  put(self, END);
}

static guint put_queued(lc_fingerprinter *self, guint done) {
  for (; done < self->queue->len; done++)
    put_block(self, self->queue->pdata[done]);
  return done;
}

lc_digest lc_fingerprint(lc_fingerprinter *self, size_t *words) {
  self->length = self->queue->len = self->old_roots->len = self->old_shapes->len = 0;
  lc_block_index_update(&self->index);
  lc_checkpoints_each_change(self->checkpoints, note_change, self);
  put(self, END);
  g_ptr_array_sort(self->old_roots, compare_blocks);
  for (guint i = 0; i < self->old_roots->len; i++) {
    put(self, ((const lc_block *)self->old_roots->pdata[i])->offset);
    put_block(self, self->old_roots->pdata[i]);
  }
  put(self, END);

  const qjs_runtime *runtime = self->index.runtime;
  put_pointer(self, runtime->jobs.next);
  put_value(self, runtime->exception);
  put(self, (uint64_t)runtime->modules_evaluated);
  put_new_atoms(self);
  guint done = put_queued(self, 0);

  /* A change to a shape also changes the objects that have it and were not written out. */
  for (guint i = 0; i < self->old_shapes->len; i++) {
    const lc_block *block = self->old_shapes->pdata[i];
    if ((int32_t)block->number < ((const qjs_header *)header_of(self, block))->references) {
      put(self, block->offset);
      put_block(self, block);
    }
  }
  put(self, END);
  put_queued(self, done);

  *words += self->length;
  return lc_digest_extend((lc_digest){0}, self->words, self->length * sizeof(uint64_t));
}

bool lc_can_fingerprint(const lc_engine *engine) {
  const qjs_context *context = (const void *)engine->run->context;
  return lc_heap_block_size(context) >= sizeof *context &&
         context->opaque == JS_GetContextOpaque(engine->run->context);
}

lc_fingerprinter *lc_fingerprinter_new(const lc_engine *engine, lc_checkpoints *checkpoints) {
  const qjs_runtime *runtime = (const void *)engine->run->runtime;
  const qjs_context *context = (const void *)engine->run->context;
  lc_fingerprinter *self = g_new(lc_fingerprinter, 1);
  *self = (lc_fingerprinter){
      checkpoints,
      .context = context,
      .old_atoms = g_memdup2(runtime->atoms, (size_t)runtime->atom_capacity * sizeof(void *)),
      .old_atom_capacity = runtime->atom_capacity,
      .queue = g_ptr_array_new(),
      .old_roots = g_ptr_array_new(),
      .old_shapes = g_ptr_array_new(),
      .indexed = g_array_new(FALSE, FALSE, sizeof(uint64_t))};
  lc_block_index_init(&self->index, engine->heap, engine->run->runtime, &engine->run->frozen,
                      engine->cold_blocks);
  return self;
}

void lc_fingerprinter_free(lc_fingerprinter *self) {
  lc_block_index_clear(&self->index);
  g_free(self->old_atoms);
  g_free(self->words);
  g_ptr_array_unref(self->queue);
  g_ptr_array_unref(self->old_roots);
  g_ptr_array_unref(self->old_shapes);
  g_array_unref(self->indexed);
  g_free(self);
}
