/* Puts the file of images into read-only data, on a page boundary so that it can be mapped. */
#include "format.h"

__asm__(".pushsection .rodata.images, \"a\"\n"
        ".balign 4096\n"
        "image_file: .incbin \"" IMAGE_FILE "\"\n"
        ".popsection");

extern const lc_image_file image_file __attribute__((visibility("hidden")));

const lc_image_file *lc_embedded_images(void) {
  return &image_file;
}
