#include "runner/activity.h"

#include <glib.h>
#include <string.h>

/* In /proc/PID/task/TID/stat the state follows the name, which is in parentheses. "S" is an
 * interruptible sleep. */
static bool is_thread_asleep(const char *threads, const char *id) {
  g_autofree char *path = g_build_filename(threads, id, "stat", NULL);
  g_autofree char *fields = NULL;
  const char *after_name =
      g_file_get_contents(path, &fields, NULL, NULL) ? strrchr(fields, ')') : NULL;
  return after_name && g_str_has_prefix(after_name, ") S");
}

bool process_is_asleep(pid_t pid) {
  g_autofree char *threads = g_strdup_printf("/proc/%d/task", pid);
  g_autoptr(GDir) directory = g_dir_open(threads, 0, NULL);
  for (const char *id; directory && (id = g_dir_read_name(directory));)
    if (!is_thread_asleep(threads, id))
      return false;
  return directory != NULL;
}
