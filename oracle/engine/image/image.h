/* Starts an engine from an image of its heap that was made at build time, as V8 starts from a
 * snapshot. The cold part (LC_COLD_BYTES) is mapped copy-on-write, so the pages that a run never
 * touches cost nothing. The rest is copied into a huge page if the system has one, and otherwise
 * mapped too. An engine that finds the image's address taken, as the second of a process does, must
 * copy it all and adjust every pointer. */
#ifndef LOOPCHECK_ENGINE_IMAGE_IMAGE_H
#define LOOPCHECK_ENGINE_IMAGE_IMAGE_H

#include "format.h"

/* Reserves the address space for a heap, at `home` if that is free. Returns NULL on failure. */
lc_heap *lc_image_reserve(uint64_t home, size_t limit);

/* NULL if none serves the profile at that stage, or if `file` is NULL. */
const lc_image *lc_image_find(const lc_image_file *file, const lc_profile *profile,
                              lc_boot_stage stage);

/* Replaces the engine's heap, and notes in its profile the switches that the image depends on. */
void lc_image_load(const lc_image_file *file, const lc_image *image, lc_engine *engine);

#endif
