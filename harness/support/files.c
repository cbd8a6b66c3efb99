#include "harness/support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "runner/error.h"

static bool read_all(int descriptor, const char *path, size_t max_mib, GString *contents,
                     GError **error) {
  const char *name = path ? path : "standard input";
  const char *advice = path ? "" : " (raise --max-output)";
  char chunk[1 << 16];
  for (ssize_t length; (length = read(descriptor, chunk, sizeof chunk)) != 0;) {
    if (length < 0)
      return fail_system(error, name, errno);
    if (g_string_append_len(contents, chunk, length)->len > max_mib * MIB)
      return fail(error, "%s: larger than the limit of %zu MiB%s", name, max_mib, advice);
  }
  return true;
}

GString *file_read(const char *path, size_t max_mib, GError **error) {
  int descriptor = path ? open(path, O_RDONLY | O_CLOEXEC) : STDIN_FILENO;
  if (descriptor < 0) {
    fail_system(error, path, errno);
    return NULL;
  }
  g_autoptr(GString) contents = g_string_new(NULL);
  bool whole = read_all(descriptor, path, max_mib, contents, error);
  if (path)
    close(descriptor);
  return whole ? g_steal_pointer(&contents) : NULL;
}

static bool write_stream(FILE *stream, const char *name, const GString *contents, GError **error) {
  if (fwrite(contents->str, 1, contents->len, stream) < contents->len || fflush(stream) != 0)
    return fail_system(error, name, errno);
  return true;
}

static bool write_in_place(const char *path, const GString *contents, GError **error) {
  FILE *stream = fopen(path, "ae");
  if (!stream)
    return fail_system(error, path, errno);
  bool written = write_stream(stream, path, contents, error);
  fclose(stream);
  return written;
}

static bool is_standard_output(const struct stat *file) {
  struct stat output;
  return fstat(STDOUT_FILENO, &output) == 0 && output.st_dev == file->st_dev &&
         output.st_ino == file->st_ino;
}

bool file_write(const char *path, const GString *contents, GError **error) {
  struct stat old;
  bool exists = path && stat(path, &old) == 0;
  if (!path || (exists && is_standard_output(&old)))
    return write_stream(stdout, "standard output", contents, error);
  if (exists && !S_ISREG(old.st_mode))
    return write_in_place(path, contents, error);
  g_autofree char *target = realpath(path, NULL); /* A symbolic link stays one. */
  return g_file_set_contents_full(target ? target : path, contents->str, contents->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT,
                                  exists ? old.st_mode & 0777 : 0666, error);
}

/* The lock is on the directory, since the file may not exist yet and each write replaces it. */
int file_lock(const char *path) {
  g_autofree char *target = realpath(path, NULL);
  g_autofree char *directory = g_path_get_dirname(target ? target : path);
  int lock = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (lock >= 0)
    TEMP_FAILURE_RETRY(flock(lock, LOCK_EX));
  return lock;
}

void file_unlock(int lock) {
  if (lock >= 0)
    close(lock);
}

bool file_check_writable(const char *path, GError **error) {
  if (g_file_test(path, G_FILE_TEST_IS_DIR))
    return fail_system(error, path, EISDIR);
  g_autofree char *directory = g_path_get_dirname(path);
  if (access(g_file_test(path, G_FILE_TEST_EXISTS) ? path : directory, W_OK) < 0)
    return fail_system(error, path, errno);
  return true;
}

static int compare_paths(const void *a, const void *b) {
  return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *directory_list(const char *path, GError **error) {
  g_autoptr(GDir) directory = g_dir_open(path, 0, error);
  if (!directory)
    return NULL;
  GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
  for (const char *name; (name = g_dir_read_name(directory));)
    g_ptr_array_add(paths, g_build_filename(path, name, NULL));
  g_ptr_array_sort(paths, compare_paths);
  return paths;
}
