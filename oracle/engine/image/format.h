/* The layout of the file of heap images, which tools/make_images.c writes and the build embeds.
 * The file begins with an lc_image_file, and every `_at` is an offset into it. */
#ifndef LOOPCHECK_ENGINE_IMAGE_FORMAT_H
#define LOOPCHECK_ENGINE_IMAGE_FORMAT_H

#include "../host.h"

enum { LC_IMAGE_PAGE = 4096 };

/* Some bytes of a heap. Images share extents, and a later extent of an image overwrites an earlier.
 */
typedef struct {
  uint32_t start; /* In the heap */
  uint32_t length;
  uint32_t bytes_at;
} lc_extent;

/* A word of the heap that points outside it. The file holds its distance from an anchor. */
typedef struct {
  uint32_t word;
  uint32_t anchor; /* See anchors.h. */
} lc_relocation;

typedef struct {
  lc_boot_stage stage;
  lc_profile profile; /* It serves each profile that agrees on the switches that were asked. */
  uint32_t used;      /* Its lc_heap_used() */
  uint32_t run_state; /* Where in the heap its lc_run_state is */
  uint32_t extents_at, extent_count;
  uint32_t relocations_at, relocation_count;
  uint32_t cold_blocks_at, cold_block_count; /* See lc_cold_blocks. */
} lc_image;

typedef struct {
  uint64_t home; /* The address at which pointers within the heap are right as they stand */
  uint32_t size; /* Of the file */
  uint32_t count;
  lc_image images[];
} lc_image_file;

/* The file that the build embedded, or NULL in the program that writes it. */
const lc_image_file *lc_embedded_images(void);

#endif
