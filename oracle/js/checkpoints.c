#include "host.h"

#include <string.h>

size_t lc_engine_size(const lc_engine *engine) {
  return lc_heap_used(engine->heap);
}

void lc_engine_save(const lc_engine *engine, GByteArray *saved) {
  saved->len = 0;
  g_byte_array_append(saved, (const guint8 *)engine->heap, (guint)lc_engine_size(engine));
}

void lc_engine_restore(lc_engine *engine, const GByteArray *saved) {
  memcpy(engine->heap, saved->data, saved->len);
}
