/* Learns which pages of a range of memory are written, as generational collectors do: the pages are
 * made read-only, and a handler for SIGSEGV reports the first write to each and lets it through.
 * Every other fault goes to the handler that the process had before. */
#ifndef LOOPCHECK_ENGINE_WRITE_BARRIER_H
#define LOOPCHECK_ENGINE_WRITE_BARRIER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct lc_barrier lc_barrier;

struct lc_barrier {
  char *memory;
  size_t size;
  size_t page_bytes;

  /* Is called in the signal handler, before the page changes. If it returns false, the barrier
   * falls. */
  bool (*before_write)(lc_barrier *barrier, size_t page);

  bool has_fallen; /* All the range is writable, and writes are no longer reported. */
};

/* Makes every page read-only. The barrier falls if the system refuses. */
void lc_barrier_raise(lc_barrier *barrier);
void lc_barrier_drop(lc_barrier *barrier);

/* A thread may write only behind the barrier that it has entered last. */
void lc_barrier_enter(lc_barrier *barrier);

#endif
