/* An anchor is something outside the heap that a booted heap points into, and whose address differs
 * between processes: the lc_engine, the code and tables of QuickJS and of the host functions, and
 * each function of libm that QuickJS makes a method of Math. */
#ifndef LOOPCHECK_ENGINE_IMAGE_ANCHORS_H
#define LOOPCHECK_ENGINE_IMAGE_ANCHORS_H

#include "../host.h"

typedef struct {
  uintptr_t start, end;
} lc_anchor;

/* Anchors are numbered from 0. Past the last, `start` is 0. */
lc_anchor lc_anchor_of(const lc_engine *engine, uint32_t number);

/* The number of the anchor within which an address lies, or -1. */
int lc_anchor_at(const lc_engine *engine, uint64_t address);

#endif
