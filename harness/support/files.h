/* Reading and writing whole files, with errors that name the file. */
#ifndef LOOPCHECK_HARNESS_SUPPORT_FILES_H
#define LOOPCHECK_HARNESS_SUPPORT_FILES_H

#include <glib.h>
#include <stdbool.h>

#define MIB ((size_t)1 << 20)

/* Reads a file, or if `path` is NULL a program's output on standard input. Refuses more than
 * `max_mib`. */
GString *file_read(const char *path, size_t max_mib, GError **error);

/* Replaces a file all at once or not at all. Devices and pipes are written to in place, and so is
 * standard output, if `path` is NULL. */
bool file_write(const char *path, const GString *contents, GError **error);

/* Makes processes that read, change and replace one file take turns. Waits for the lock, and
 * returns it for file_unlock(). Where the file system has no locks, nothing is locked. */
int file_lock(const char *path);
void file_unlock(int lock);

/* Fails if file_write() plainly would, so that long work is not done in vain. */
bool file_check_writable(const char *path, GError **error);

/* The paths of all that a directory holds, sorted. */
GPtrArray *directory_list(const char *path, GError **error);

#endif
