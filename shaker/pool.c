/* Holds each job of libuv's thread pool until the plan lets it finish, as a busy machine might.
 *
 * libuv may be linked into the runtime, so the pool is known only by its calls to the C library.
 * A worker first posts a semaphore, and then locks the mutex of the queue. From there on, the main
 * thread unlocks that mutex once for each job that it submits. A worker unlocks it when it takes
 * a job, and locks it again when it has handed the job back. */
#include <limits.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "shaker/shaker.h"

/* No wait is endless: a job may be long, and the runtime may not be what this file expects. */
#define LONGEST_WAIT_FOR_WORKER (250 * MILLISECOND)
#define LONGEST_HOLD (2 * SECOND)
#define PAUSE (100 * MICROSECOND)

typedef struct {
  long due; /* The poll in which it arrives */
  int slowness;
  atomic_bool released;
  atomic_bool finished;
} Job;

typedef enum { THREAD_UNKNOWN, THREAD_POSTED, THREAD_WORKER, THREAD_OTHER } ThreadRole;

static _Thread_local ThreadRole role;
static _Thread_local Job *job_in_hand;

static pthread_mutex_t *_Atomic queue_mutex;
static atomic_bool queue_known;
static atomic_int posters;
static atomic_int workers;

static Job jobs[MAX_POINTS];
static int submitted;
static int taken; /* Guarded by the queue's mutex */
static long polls;

static void wait_for(const atomic_bool *flag, int64_t longest) {
  int64_t deadline = real_time() + longest;
  while (!*flag && real_time() < deadline)
    real_sleep(PAUSE);
}

/* Finishing jobs, on the main thread */

static void release(Job *job) {
  job->released = true;
  clock_pause();
  wait_for(&job->finished, LONGEST_WAIT_FOR_WORKER);
  clock_resume(0);
}

/* A job cannot start while earlier ones occupy all the workers. */
static void finish(Job *job) {
  int ahead = 0;
  for (const Job *earlier = jobs; earlier < job; earlier++)
    ahead += !earlier->released;
  for (Job *earlier = jobs; ahead >= workers && earlier < job; earlier++) {
    if (earlier->released)
      continue;
    release(earlier);
    ahead--;
  }
  release(job);
}

static bool finishes_before(const Job *job, const Job *other) {
  return job->due != other->due ? job->due < other->due : job->slowness < other->slowness;
}

static bool finish_next_due_by(long poll) {
  Job *next = NULL;
  for (Job *job = jobs; job < jobs + submitted; job++) {
    if (!job->released && job->due <= poll && (!next || finishes_before(job, next)))
      next = job;
  }
  if (next)
    finish(next);
  return next != NULL;
}

void pool_finish_due(void) {
  while (finish_next_due_by(polls))
    continue;
  polls++;
}

bool pool_finish_next(void) {
  return finish_next_due_by(LONG_MAX);
}

static void on_submitted(void) {
  if (submitted == MAX_POINTS)
    return;
  Job *job = &jobs[submitted++];
  job->due = polls + pass_point(POINT_JOB_LATE);
  job->slowness = pass_point(POINT_JOB_SLOW);
  if (pass_point(POINT_JOB_EARLY))
    finish(job);
}

/* Recognising the pool */

void pool_exclude_thread(void) {
  role = THREAD_OTHER;
}

INTERPOSED int sem_post(sem_t *semaphore) {
  if (role == THREAD_UNKNOWN && !on_shaken_thread()) {
    role = THREAD_POSTED;
    posters++;
  }
  return REAL(sem_post)(semaphore);
}

/* The main thread waits here for the workers to start, which on a fast machine takes no time. It
 * must not submit its first job before the queue is known. */
INTERPOSED int sem_wait(sem_t *semaphore) {
  if (!on_shaken_thread() || !loop_is_libuv())
    return REAL(sem_wait)(semaphore);
  clock_pause();
  int status = REAL(sem_wait)(semaphore);
  if (posters > 0)
    wait_for(&queue_known, LONGEST_WAIT_FOR_WORKER);
  clock_resume(0);
  return status;
}

static void adopt_worker(pthread_mutex_t *mutex) {
  pthread_mutex_t *known = NULL;
  bool same_queue = atomic_compare_exchange_strong(&queue_mutex, &known, mutex) || known == mutex;
  role = same_queue ? THREAD_WORKER : THREAD_OTHER;
  workers += same_queue;
  queue_known = true;
}

INTERPOSED int pthread_mutex_lock(pthread_mutex_t *mutex) {
  if (role == THREAD_UNKNOWN)
    role = THREAD_OTHER;
  else if (role == THREAD_POSTED && loop_is_libuv())
    adopt_worker(mutex);
  if (job_in_hand && mutex == queue_mutex) {
    job_in_hand->finished = true;
    job_in_hand = NULL;
  }
  return REAL(pthread_mutex_lock)(mutex);
}

INTERPOSED int pthread_mutex_unlock(pthread_mutex_t *mutex) {
  if (mutex != queue_mutex)
    return REAL(pthread_mutex_unlock)(mutex);
  if (role == THREAD_WORKER && taken < MAX_POINTS)
    job_in_hand = &jobs[taken++];
  int status = REAL(pthread_mutex_unlock)(mutex);
  if (job_in_hand)
    wait_for(&job_in_hand->released, LONGEST_HOLD);
  else if (on_shaken_thread())
    on_submitted();
  return status;
}

/* The runtime is shutting down, and waits for its threads. */
INTERPOSED int pthread_join(pthread_t thread, void **result) {
  if (on_shaken_thread()) {
    for (Job *job = jobs; job < jobs + MAX_POINTS; job++)
      job->released = true;
  }
  return REAL(pthread_join)(thread, result);
}
