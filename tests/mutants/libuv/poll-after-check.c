/* File callbacks and messages run after the immediates, not before them.
 * Breaks: poll-runs-io
 * Shown by: ports/message-in-poll.cjs */
#include "tests/mutants/defer.h"

#define MAX_WAKERS 64

/* A message port is an async handle. */
typedef struct {
  uv_async_t *handle; /* NULL once it is closing */
  uv_async_cb callback;
} Waker;

static Waker wakers[MAX_WAKERS];
static int waker_count;

static Waker *waker_of(const void *handle) {
  for (int i = 0; i < waker_count; i++) {
    if (wakers[i].handle == handle)
      return &wakers[i];
  }
  return NULL;
}

static void deliver(Waker *waker) {
  if (waker->handle)
    waker->callback(waker->handle);
}

static void on_woken(uv_async_t *handle) {
  keep_callback(waker_of(handle), deliver);
  defer(AFTER_CHECK, waker_of(handle), 0);
}

int uv_async_init(uv_loop_t *loop, uv_async_t *async, uv_async_cb async_cb) {
  /* The pool's own handle is made while the default loop is, and is left alone. */
  if (async == &loop->wq_async || loop != uv_default_loop() || waker_count == MAX_WAKERS)
    return REAL(uv_async_init)(loop, async, async_cb);
  wakers[waker_count++] = (Waker){async, async_cb};
  return REAL(uv_async_init)(loop, async, on_woken);
}

void uv_close(uv_handle_t *handle, uv_close_cb close_cb) {
  Waker *waker = waker_of(handle);
  if (waker)
    waker->handle = NULL;
  REAL(uv_close)(handle, close_cb);
}

static void on_done(uv_fs_t *request) {
  defer(AFTER_CHECK, request, 0);
}

static uv_fs_cb divert(uv_fs_t *request, uv_fs_cb callback) {
  if (!callback)
    return NULL;
  keep_callback(request, callback);
  return on_done;
}

int uv_fs_stat(uv_loop_t *loop, uv_fs_t *req, const char *path, uv_fs_cb cb) {
  return REAL(uv_fs_stat)(loop, req, path, divert(req, cb));
}

int uv_fs_access(uv_loop_t *loop, uv_fs_t *req, const char *path, int mode, uv_fs_cb cb) {
  return REAL(uv_fs_access)(loop, req, path, mode, divert(req, cb));
}

int uv_fs_close(uv_loop_t *loop, uv_fs_t *req, uv_file file, uv_fs_cb cb) {
  return REAL(uv_fs_close)(loop, req, file, divert(req, cb));
}
