/* Tells whether a file has been opened, by any process. A runtime cannot begin a program before it
 * has opened the program's file, so the time until then is its own start and no part of a timer's
 * wait. */
#ifndef LOOPCHECK_RUNNER_OPENS_H
#define LOOPCHECK_RUNNER_OPENS_H

#include <stddef.h>

/* Returns a handle on the file, or -1 if the system cannot watch it. */
int opens_watch(const char *path);

/* A number that grows if the file has been opened since the last call. */
size_t opens_count(int watch);

#endif
