#include "runner/scratch.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "runner/error.h"

/* With less, a case's writes could fail, and the runtime would get the blame. */
#define MIN_FREE_BYTES (1 << 20)

static char *root;
static unsigned made;

/* Symbolic links are removed, never followed. */
static void remove_tree(const char *path) {
  if (rmdir(path) == 0 || unlink(path) == 0 || errno != EISDIR)
    return;
  chmod(path, S_IRWXU);
  g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
  for (const char *name; directory && (name = g_dir_read_name(directory));) {
    g_autofree char *entry = g_build_filename(path, name, NULL);
    remove_tree(entry);
  }
  rmdir(path);
}

/* Some file systems have no size. */
static bool is_nearly_full(const char *path) {
  struct statvfs disk;
  return statvfs(path, &disk) == 0 && disk.f_blocks > 0 &&
         disk.f_bavail * disk.f_frsize < MIN_FREE_BYTES;
}

static char *cannot_make(GError **error, int code) {
  g_autofree char *subject =
      g_strdup_printf("cannot make a scratch directory in %s (set TMPDIR)", g_get_tmp_dir());
  fail_system(error, subject, code);
  return NULL;
}

char *scratch_new(GError **error) {
  if (!root) {
    g_autofree char *pattern = g_build_filename(g_get_tmp_dir(), "loopcheck-XXXXXX", NULL);
    if (!mkdtemp(pattern) || !(root = realpath(pattern, NULL)))
      return cannot_make(error, errno);
  }
  if (is_nearly_full(root))
    return cannot_make(error, ENOSPC);
  g_autofree char *path = g_strdup_printf("%s/%u", root, ++made);
  return mkdir(path, S_IRWXU) == 0 ? g_steal_pointer(&path) : cannot_make(error, errno);
}

void scratch_free(char *path) {
  if (path)
    remove_tree(path);
  g_free(path);
}

void scratch_remove_all(void) {
  if (root)
    remove_tree(root);
  g_clear_pointer(&root, free);
}
