/* The memory that loopcheck shares with a shaken runtime: a plan going in, a trace coming out.
 *
 * A run passes points at which a real machine is free to be slow. They are counted from 0 for each
 * kind, and the plan gives each an amount. With all amounts 0 the machine is ideal: computing takes
 * no time, and each job and packet arrives in the next poll. */
#ifndef LOOPCHECK_SHAKER_BOARD_H
#define LOOPCHECK_SHAKER_BOARD_H

#include <stdbool.h>
#include <stdint.h>

/* Holds the path of a file with one Board. Without it the library changes nothing. */
#define BOARD_VARIABLE "LOOPCHECK_SHAKE"

/* Later points of a kind are left alone. */
#define MAX_POINTS 1024

typedef enum {
  POINT_STALL,       /* The loop reads its clock: so many milliseconds pass first. */
  POINT_JOB_LATE,    /* A pool job is submitted: it misses so many polls. */
  POINT_JOB_SLOW,    /* The same: it finishes after those of its poll with a smaller amount. */
  POINT_JOB_EARLY,   /* The same: it finishes before the main thread goes on. */
  POINT_WAKE,        /* Poll begins: it is woken for nothing, as by a task of V8's. */
  POINT_PACKET_LATE, /* A network socket turns ready: it misses so many polls. */
  POINT_KINDS
} PointKind;

typedef struct {
  uint16_t amounts[POINT_KINDS][MAX_POINTS];
  bool stall_any_read; /* For a loop that is not libuv's, whose reads cannot be told from others */
} Plan;

typedef struct {
  bool loaded;
  uint16_t points[POINT_KINDS];
  uint16_t lines_before[POINT_KINDS][MAX_POINTS]; /* What standard output had by then */
} Trace;

typedef struct {
  Plan plan;
  Trace trace;
} Board;

#endif
