/* Starts an engine from an image of its heap that was made at build time, as V8 starts from a
 * snapshot. The image's pages are mapped copy-on-write, so those that a run never touches cost
 * nothing. That holds at the address where the images were made. An engine that finds it taken, as
 * the second of a process does, must adjust every pointer in the heap. */
#ifndef LOOPCHECK_JS_IMAGE_IMAGE_H
#define LOOPCHECK_JS_IMAGE_IMAGE_H

#include "format.h"

/* Reserves the address space for a heap, at `home` if that is free. Returns NULL on failure. */
lc_heap *lc_image_reserve(uint64_t home, size_t limit);

/* The image that takes the engine furthest, but no further than `last`. NULL if `file` is. */
const lc_image *lc_image_find(const lc_image_file *file, const lc_profile *profile,
                              lc_boot_stage last);

/* Replaces the engine's heap, and notes in its profile the switches that the image depends on. */
void lc_image_load(const lc_image_file *file, const lc_image *image, lc_engine *engine);

#endif
