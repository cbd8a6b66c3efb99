/* Where the files that come with loopcheck are: found from the program's own path, so that an
 * installation can be moved. */
#ifndef LOOPCHECK_HARNESS_SUPPORT_LOCATION_H
#define LOOPCHECK_HARNESS_SUPPORT_LOCATION_H

#include <glib.h>

/* The directory that holds cases/ and expected/: a checkout, or PREFIX/share/loopcheck. */
char *location_of_suite(GError **error);

/* A file beside the program in a build directory, or in PREFIX/lib/loopcheck. */
char *location_of_library(const char *name, GError **error);

#endif
