/* A failed connect and a finished shutdown are reported after the immediates.
 * Breaks: pending-before-poll
 * Shown by: pending/before-poll.cjs */
#include "tests/mutants/defer.h"

/* Newer than the oldest headers that this is built with. */
typedef int PipeConnect2(uv_connect_t *, uv_pipe_t *, const char *, size_t, unsigned,
                         uv_connect_cb);
PipeConnect2 uv_pipe_connect2; // NOLINT(readability-redundant-declaration)

static void on_connect(uv_connect_t *request, int status) {
  if (status < 0)
    defer(AFTER_CHECK, request, status);
  else
    ((uv_connect_cb)take_callback(request))(request, status);
}

static void on_shutdown(uv_shutdown_t *request, int status) {
  defer(AFTER_CHECK, request, status);
}

int uv_pipe_connect2(uv_connect_t *req, uv_pipe_t *handle, const char *name, size_t namelen,
                     unsigned flags, uv_connect_cb cb) {
  keep_callback(req, cb);
  return REAL(uv_pipe_connect2)(req, handle, name, namelen, flags, on_connect);
}

int uv_shutdown(uv_shutdown_t *req, uv_stream_t *handle, uv_shutdown_cb cb) {
  keep_callback(req, cb);
  return REAL(uv_shutdown)(req, handle, on_shutdown);
}
