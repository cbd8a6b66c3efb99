/* GLib and libuv can look users up, which loopcheck never asks of them. In a static program glibc's
 * functions for that would load shared libraries, so these stand in, and know of no user. */
#include <glib.h>
#include <pwd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): glibc's names are reserved. */
struct passwd *getpwuid(G_GNUC_UNUSED uid_t id) {
  return NULL;
}

int getpwuid_r(G_GNUC_UNUSED uid_t id, G_GNUC_UNUSED struct passwd *entry,
               G_GNUC_UNUSED char *buffer, G_GNUC_UNUSED size_t size, struct passwd **found) {
  *found = NULL;
  return 0;
}

int getpwnam_r(G_GNUC_UNUSED const char *name, struct passwd *entry, char *buffer, size_t size,
               struct passwd **found) {
  return getpwuid_r(0, entry, buffer, size, found);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
