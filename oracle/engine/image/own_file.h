/* Copies read-only data of this program by reading its executable. For megabytes that are used
 * once, that is faster than memcpy(), for which the kernel must map and unmap each page. */
#ifndef LOOPCHECK_ENGINE_IMAGE_OWN_FILE_H
#define LOOPCHECK_ENGINE_IMAGE_OWN_FILE_H

#include <stddef.h>

/* Opens the executable if it holds `data`, which must be at least a kibibyte long. Returns -1 if
 * not, as when the data belongs to a shared library. */
int lc_own_file_open(const void *data);

/* Is memcpy() for a part of that data, even if `descriptor` is -1. */
void lc_own_file_copy(int descriptor, void *target, const void *source, size_t length);

#endif
