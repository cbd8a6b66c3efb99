#include "harness/support/location.h"

#include <stdlib.h>

#include "runner/error.h"

static char *resolve(const char *directory, const char *relative) {
  g_autofree char *path = g_build_filename(directory, relative, NULL);
  return realpath(path, NULL);
}

static char *locate(const char *built, const char *installed, GError **error) {
  g_autofree char *program = g_file_read_link("/proc/self/exe", error);
  if (!program)
    return NULL;
  g_autofree char *directory = g_path_get_dirname(program);
  char *path = resolve(directory, built);
  if (!path && !(path = resolve(directory, installed)))
    fail(error, "cannot find %s/%s; loopcheck is not fully installed", directory, installed);
  return path;
}

char *location_of_suite(GError **error) {
  return locate("suite-cases/..", "../share/loopcheck", error);
}

char *location_of_library(const char *name, GError **error) {
  g_autofree char *installed = g_build_filename("../lib/loopcheck", name, NULL);
  return locate(name, installed, error);
}
