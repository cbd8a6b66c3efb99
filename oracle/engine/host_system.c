/* Host functions that look at the real system. None of them changes it. */
#include "host.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static JSValue error_code(JSContext *context) {
  return JS_NewString(context, strerrorname_np(errno));
}

/* Opening a device or a pipe can block or have effects, and what the kernel makes up, as under
 * /proc, would describe the oracle and not the program. */
static void require_plain_file(lc_engine *engine, const char *path, const struct stat *status) {
  if (status->st_size >> 19 > engine->program->limits.memory_mib)
    lc_engine_out_of_memory(engine);
  char real[PATH_MAX];
  if (!S_ISREG(status->st_mode) || !realpath(path, real) || g_str_has_prefix(real, "/proc/") ||
      g_str_has_prefix(real, "/sys/"))
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   lc_program_text(engine->program,
                                   "reading %s, which is no plain file, is not modelled", path));
}

LC_HOST_FUNCTION(read_file) {
  lc_engine *engine = lc_engine_of(context);
  const char *path = lc_host_text(context, argv[0]);
  struct stat status;
  if (stat(path, &status) != 0 || access(path, R_OK) != 0)
    return error_code(context);
  if (S_ISDIR(status.st_mode))
    return JS_NewString(context, "EISDIR");
  require_plain_file(engine, path, &status);

  char *contents = NULL;
  gsize length = 0;
  if (!g_file_get_contents(path, &contents, &length, NULL))
    lc_engine_stop(engine, LC_END_UNDECIDED,
                   lc_program_text(engine->program, "the oracle could not read %s", path));
  GString *kept =
      g_string_append_len(g_string_truncate(engine->scratch, 0), contents, (gssize)length);
  g_free(contents);
  return JS_NewArrayBufferCopy(context, (const uint8_t *)kept->str, kept->len);
}

LC_HOST_FUNCTION(stat_path) {
  int flags = JS_ToBool(context, argv[1]) ? 0 : AT_SYMLINK_NOFOLLOW;
  struct stat status;
  if (fstatat(AT_FDCWD, lc_host_text(context, argv[0]), &status, flags) != 0)
    return error_code(context);
  JSValue result = JS_NewObject(context);
  JS_SetPropertyStr(context, result, "mode", JS_NewUint32(context, status.st_mode));
  JS_SetPropertyStr(context, result, "size", JS_NewInt64(context, status.st_size));
  if (!S_ISDIR(status.st_mode) && status.st_nlink > 1)
    JS_SetPropertyStr(context, result, "hasOtherNames", JS_TRUE);
  JS_SetPropertyStr(context, result, "isOwn", JS_NewBool(context, status.st_uid == geteuid()));
  return result;
}

LC_HOST_FUNCTION(read_directory) {
  DIR *directory = opendir(lc_host_text(context, argv[0]));
  if (!directory)
    return error_code(context);
  GString *names = g_string_truncate(lc_engine_of(context)->scratch, 0);
  for (const struct dirent *entry = NULL; (entry = readdir(directory));)
    if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
      g_string_append_len(names, entry->d_name, (gssize)strlen(entry->d_name) + 1);
  closedir(directory);

  JSValue list = JS_NewArray(context);
  uint32_t count = 0;
  for (const char *name = names->str; name < names->str + names->len; name += strlen(name) + 1)
    JS_SetPropertyUint32(context, list, count++, JS_NewString(context, name));
  return list;
}

LC_HOST_FUNCTION(real_path) {
  char real[PATH_MAX];
  if (!realpath(lc_host_text(context, argv[0]), real))
    return error_code(context);
  JSValue result = JS_NewObject(context);
  JS_SetPropertyStr(context, result, "path", JS_NewString(context, real));
  return result;
}

LC_HOST_FUNCTION(read_link) {
  char target[PATH_MAX];
  ssize_t length = readlink(lc_host_text(context, argv[0]), target, sizeof target);
  return length < 0 ? JS_UNDEFINED : JS_NewStringLen(context, target, (size_t)length);
}

/* The mask can be read only by setting it. */
LC_HOST_FUNCTION(user) {
  mode_t mask = umask(0);
  umask(mask);
  JSValue result = JS_NewObject(context);
  JS_SetPropertyStr(context, result, "umask", JS_NewUint32(context, mask));
  JS_SetPropertyStr(context, result, "isRoot", JS_NewBool(context, geteuid() == 0));
  return result;
}

LC_HOST_FUNCTION(access_path) {
  int32_t mode = 0;
  JS_ToInt32(context, &mode, argv[1]);
  return access(lc_host_text(context, argv[0]), mode) == 0 ? JS_UNDEFINED : error_code(context);
}

LC_HOST_FUNCTION(directory) {
  char path[PATH_MAX];
  if (!getcwd(path, sizeof path))
    lc_engine_stop(lc_engine_of(context), LC_END_UNDECIDED,
                   "a working directory that no longer exists is not modelled");
  return JS_NewString(context, path);
}

LC_HOST_FUNCTION(entry) {
  return JS_NewString(context, lc_engine_of(context)->program->path);
}

void lc_host_add_system(JSContext *context, JSValue host) {
  LC_HOST_EXPORT("readFile", 1, read_file);
  LC_HOST_EXPORT("stat", 2, stat_path);
  LC_HOST_EXPORT("readDirectory", 1, read_directory);
  LC_HOST_EXPORT("realPath", 1, real_path);
  LC_HOST_EXPORT("readLink", 1, read_link);
  LC_HOST_EXPORT("user", 0, user);
  LC_HOST_EXPORT("access", 2, access_path);
  LC_HOST_EXPORT("directory", 0, directory);
  LC_HOST_EXPORT("entry", 0, entry);
}
