/* Start-up, and the count of points and of printed lines. */
#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "shaker/shaker.h"

static Board *board;
static _Thread_local bool is_main_thread;

/* Not kept on the board, which any process that the runtime starts shares. */
static uint16_t points[POINT_KINDS];
static uint16_t lines;

/* A forked child has none of its parent's threads to wait for. */
static void stop_shaking(void) {
  is_main_thread = false;
}

__attribute__((constructor)) static void start(void) {
  const char *path = getenv(BOARD_VARIABLE);
  int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
  if (file < 0)
    return;
  void *memory = mmap(NULL, sizeof(Board), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (memory == MAP_FAILED)
    return;
  board = memory;
  pthread_atfork(NULL, NULL, stop_shaking);
  clock_start();
  is_main_thread = true;
}

/* Not at the start: a wrapper such as env may load this library, and then run one that does not. */
__attribute__((destructor)) void report_loaded(void) {
  if (board)
    board->trace.loaded = true;
}

bool on_shaken_thread(void) {
  return is_main_thread;
}

bool stalls_any_read(void) {
  return board->plan.stall_any_read;
}

int pass_point(PointKind kind) {
  if (points[kind] == MAX_POINTS)
    return 0;
  int index = points[kind]++;
  board->trace.points[kind] = points[kind];
  board->trace.lines_before[kind][index] = lines;
  return board->plan.amounts[kind][index];
}

INTERPOSED ssize_t write(int file, const void *bytes, size_t length) {
  ssize_t written = REAL(write)(file, bytes, length);
  if (file != STDOUT_FILENO || !is_main_thread)
    return written;
  for (ssize_t i = 0; i < written && lines < UINT16_MAX; i++)
    lines += ((const char *)bytes)[i] == '\n';
  return written;
}
