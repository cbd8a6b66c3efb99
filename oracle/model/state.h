/* Everything that the event loop knows at one moment, as plain data to copy and compare. */
#ifndef LOOPCHECK_MODEL_STATE_H
#define LOOPCHECK_MODEL_STATE_H

#include "protocol.h"
#include "treap.h"
#include "zone.h"

#include <glib.h>

typedef enum {
  LC_PHASE_SCRIPT,
  LC_PHASE_FIRST_TIMERS, /* An iteration follows, even if nothing is left alive. */
  LC_PHASE_TIMERS,
  LC_PHASE_PENDING,
  LC_PHASE_POLL,
  LC_PHASE_PENDING_AGAIN,
  LC_PHASE_CHECK,
  LC_PHASE_CLOSE,
  LC_PHASE_LAST_TIMERS, /* Of a loop that was dead from the start */
  LC_PHASE_STOPPED,
  LC_PHASE_BEFORE_EXIT,
  LC_PHASE_EXIT,
} lc_phase;

/* Each phase numbers its own points from LC_POINT_ENTER. */
enum { LC_POINT_LEAVE = -1, LC_POINT_ENTER = 0 };

/* A member that names a variable of the zone holds this while it names none. */
enum { LC_NO_VAR = 0 };

/* A reading of the clock: a variable of the zone or, if negative, a mark (chain.h). */
typedef int32_t lc_reading;

/* A mark that has a variable. */
typedef struct {
  int32_t mark;
  int32_t var;
} lc_anchor;

typedef struct {
  int32_t id; /* Unique among the timers that wait */
  int32_t delay;
  int32_t flags;
  lc_reading start;
} lc_timer;

enum {
  LC_LIST_RUNNING = 1,
  LC_LIST_DELETED = 2, /* Only the alarm that was set for it is left. */
  LC_LIST_NEW = 4,     /* Made during this pass */
};

typedef struct {
  int32_t delay;
  lc_reading start; /* The list expires at start + delay. */
  int32_t flags;
  int32_t rank; /* Orders lists across the tiers by id. It is 0 in one newer than all cold lists. */
} lc_list;

enum { LC_IMMEDIATE_REFED = 1, LC_IMMEDIATE_CLEARED = 2 };

typedef struct {
  int32_t id;
  int32_t flags;
} lc_immediate;

/* Beside the flags of protocol.h */
enum {
  LC_JOB_CHAINED = 16,      /* It has trips that the program does not see. */
  LC_JOB_OPEN_IN_POOL = 32, /* It was submitted in time for the pool's turn in this poll. */
  LC_JOB_OPEN_IN_RING = 64,
};

typedef struct {
  int32_t id;
  int32_t trips;
  int32_t flags;
  int32_t routes; /* Of the trips that are left */
  int32_t behind; /* In the pool's queue, it follows the jobs with lower ids than this. */
} lc_job;

enum {
  LC_HANDLE_REFED = 1,
  LC_HANDLE_ACTIVE = 2,
  LC_HANDLE_WATCHED = 4,
  LC_HANDLE_REGISTERED = 8, /* The kernel has been told that it is watched. */
  LC_HANDLE_READY = 16,
  LC_HANDLE_HUNG_UP = 32,
  LC_HANDLE_HANG_UP_SEEN = 64, /* It had hung up when poll last took a snapshot. */
};

typedef struct {
  int32_t id;
  int32_t kind;
  int32_t flags;
} lc_handle;

typedef enum {
  LC_TIMERS,     /* lc_timer, in order of insertion; a list's members are those of its delay */
  LC_LISTS,      /* lc_list, in order of Node's list ids */
  LC_IMMEDIATES, /* lc_immediate, by id */
  LC_JOBS,       /* lc_job, by id */
  LC_HANDLES,    /* lc_handle, by id. The other queues hold ids of handles. */
  LC_ASYNCS,     /* libuv's list of async handles */
  LC_NEW_WATCHERS,
  LC_READY_LIST, /* The kernel's */
  LC_SNAPSHOT,   /* What this poll has yet to serve */
  LC_SIGNALS,
  LC_PENDING,
  LC_CLOSING,
  LC_ANCHORS, /* lc_anchor, by mark. It describes the zone, so states that are alike may differ. */
  LC_QUEUE_COUNT,
} lc_queue;

/* What grows with the number of timers; see chain.h and cold.h. */
typedef enum {
  LC_MARKS,           /* By mark */
  LC_COLD_TIMERS,     /* By delay, and then by place in the list */
  LC_COLD_LISTS,      /* By delay, as is the next */
  LC_COLD_NEW_LISTS,  /* Those with LC_LIST_NEW */
  LC_COLD_TIMER_KEYS, /* By id. It is only an index, so states that are alike may differ. */
  LC_MAP_COUNT,
} lc_map;

typedef struct {
  /* Compared as bytes, so every member is an int32_t, and zero while it is not in use. */
  struct {
    int32_t phase;
    int32_t point;
    int32_t left;   /* How many members of the phase's batch are yet to run */
    int32_t passes; /* Of poll, or of the pending phase after it */

    int32_t queued; /* Ticks, microtasks or rejections wait for a drain. */
    int32_t threw;  /* The last step ended in an exception, which a listener handled. */
    int32_t drain_follows;
    int32_t turn_continues;

    int32_t wait_start; /* A variable, as are the next four */
    int32_t cached;     /* The loop's last reading of the clock, during the timers phase */
    int32_t now;        /* The reading that this pass judges timers by */
    int32_t repeat_start;
    int32_t alarm_set; /* The alarm rings no sooner than 1 ms after this. */
    int32_t waited;
    int32_t alarm_rang;
    int32_t ran_list;
    int32_t ran_callback;
    int32_t chosen_timer;
    int32_t timer_refs;
    int32_t last_mark;
    int32_t repeat_mark; /* `last_mark` when `repeat_start` was read */
    int32_t last_rank;

    int32_t immediates_done; /* The index of the first that is left in LC_IMMEDIATES */
    int32_t immediate_refs;

    int32_t requests;
    int32_t async_ready;  /* The descriptor that the pool and async handles share */
    int32_t async_cursor; /* During its turn, one more than the index of the next in LC_ASYNCS */
    int32_t owes_event;   /* Poll may not return before an event or the alarm. */
    int32_t owes_job[2];  /* By lc_lane: only a finished job can have made its descriptor ready. */
    int32_t signalled;    /* This poll has yet to read the signal pipe, or to read it again. */
    int32_t is_full;      /* The snapshot is as large as one can be. */
    int32_t polls_again;  /* It is, and a descriptor in it has had its turn. */
    int32_t threads;      /* Of the pool, once it has started */
    int32_t output_backlog;
  } at;
  GArray *queues[LC_QUEUE_COUNT]; /* NULL until first used */
  lc_treap maps[LC_MAP_COUNT];
  lc_zone zone;
  guint hash;      /* lc_state_hash(), while the state is in a set that merges */
  double room;     /* lc_state_room(), while the state is in a set of limited width */
  uint32_t streak; /* The timers that the running list has chosen in this pass. Never compared. */
  lc_step step;    /* What it waits for, once the model has returned it */

  /* What it has passed on its way. Explanations read and reset this. It is never compared. */
  struct {
    uint32_t timer_phases;
    bool alarm_too_soon; /* The alarm's 1 ms minimum kept a timers phase from running anything. */
  } passed;
} lc_state;

lc_state *lc_state_copy(const lc_state *state);
void lc_state_free(lc_state *state);

/* Its own memory. Of the maps, which it shares with other states, only a few paths are counted. */
size_t lc_state_bytes(const lc_state *state);

/* Whether two tidied states differ in their zones at most. Their maps are compared by 64-bit hash.
 * The zones may have different anchors, so compare them only as lc_state_includes() does. */
bool lc_state_alike(const lc_state *a, const lc_state *b);

/* A hash of what lc_state_alike() compares. */
guint lc_state_hash(const lc_state *state);

/* Whether two tidied states are alike, and every time in the zone of `small` is in that of
 * `large`. */
bool lc_state_includes(const lc_state *large, const lc_state *small);

/* How little a tidied state has assumed about the clock, for ranking the states of one history. It
 * is lc_zone_room(), unless the state has anchors. */
double lc_state_room(const lc_state *state);

static inline int lc_length(const lc_state *state, lc_queue queue) {
  return state->queues[queue] ? (int)state->queues[queue]->len : 0;
}

#define LC_AT(state, queue, type, index) (&g_array_index((state)->queues[queue], type, index))

static inline int32_t lc_id_at(const lc_state *state, lc_queue queue, int index) {
  return *LC_AT(state, queue, int32_t, index);
}

void lc_insert(lc_state *state, lc_queue queue, int index, const void *member);
void lc_append(lc_state *state, lc_queue queue, const void *member);
void lc_remove(lc_state *state, lc_queue queue, int index, int count);

/* The index of the member with this id, or -1. */
int lc_find(const lc_state *state, lc_queue queue, int32_t id);

/* The member with this id of a queue that is sorted by id, or NULL. */
void *lc_look_up(const lc_state *state, lc_queue queue, int32_t id);

static inline int32_t lc_with_flag(int32_t flags, int32_t flag, bool on) {
  return on ? flags | flag : flags & ~flag;
}

#endif
