#include "runner/opens.h"

#include <glib.h>
#include <sys/inotify.h>
#include <unistd.h>

/* One serves the whole process, since closing one takes the kernel many milliseconds. */
static int inotify = -1;

/* By watch. Under -1 are the times that the kernel has dropped events. */
static GHashTable *counts;

static size_t count_of(int watch) {
  return GPOINTER_TO_SIZE(g_hash_table_lookup(counts, GINT_TO_POINTER(watch)));
}

int opens_watch(const char *path) {
  if (!counts) {
    counts = g_hash_table_new(NULL, NULL);
    inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
  }
  return inotify_add_watch(inotify, path, IN_OPEN);
}

/* An event of a file, unlike one of a directory, has no name after it. */
size_t opens_count(int watch) {
  struct inotify_event event;
  while (read(inotify, &event, sizeof event) == sizeof event)
    g_hash_table_insert(counts, GINT_TO_POINTER(event.wd),
                        GSIZE_TO_POINTER(count_of(event.wd) + 1));
  return count_of(watch) + count_of(-1);
}
