#include "pool.h"

#include "ready.h"

static lc_job *job_at(const lc_state *state, int index) {
  return LC_AT(state, LC_JOBS, lc_job, index);
}

static int32_t open_flag(lc_lane lane) {
  return lane == LC_LANE_POOL ? LC_JOB_OPEN_IN_POOL : LC_JOB_OPEN_IN_RING;
}

/* Whether the job's present trip can be made in a lane. (fs-io-uring) */
static bool may_take(const lc_job *job, lc_lane lane) {
  if (!(job->flags & LC_JOB_MAY_USE_RING))
    return lane == LC_LANE_POOL;
  return !(job->routes & (lane == LC_LANE_POOL ? LC_ROUTE_RING_ONLY : LC_ROUTE_POOL_ONLY));
}

void lc_pool_submit(lc_state *state, const lc_effect *effect) {
  int32_t flags = effect->flags & ((1 << LC_JOB_ROUTES_SHIFT) - 1);
  lc_job job = {effect->id, effect->value, lc_with_flag(flags, LC_JOB_CHAINED, effect->value > 1),
                .routes = effect->flags >> LC_JOB_ROUTES_SHIFT, .behind = effect->id};
  lc_append(state, LC_JOBS, &job);
  lc_ready_expect_job(state);
}

bool lc_pool_holds_loop(const lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (!(job_at(state, i)->flags & LC_JOB_IS_V8_TASK))
      return true;
  return false;
}

int lc_pool_first_task(const lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (job_at(state, i)->flags & LC_JOB_IS_V8_TASK)
      return i;
  return -1;
}

bool lc_pool_has_hidden_trips(const lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (job_at(state, i)->flags & LC_JOB_CHAINED)
      return true;
  return false;
}

/* One that is submitted later waits for another poll (pool-next-poll). */
void lc_pool_open(lc_state *state, lc_lane lane) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (may_take(job_at(state, i), lane))
      job_at(state, i)->flags |= open_flag(lane);
}

/* Callbacks come in the order in which jobs finished. So a job that holds its place and has not
 * been called back has yet to give up a thread. Returns the id of the one that takes the last
 * thread: whatever is queued behind that cannot have begun. (pool-size) */
static int32_t last_to_have_thread(const lc_state *state) {
  int threads = state->at.threads;
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (job_at(state, i)->flags & LC_JOB_HOLDS_PLACE && --threads == 0)
      return job_at(state, i)->id;
  return INT32_MAX;
}

static bool may_end_trip(const lc_job *job, lc_lane lane, int32_t last_with_thread) {
  bool is_queued = lane == LC_LANE_POOL && !(job->flags & LC_JOB_NEEDS_NO_THREAD) &&
                   job->behind > last_with_thread;
  return job->flags & open_flag(lane) && !is_queued;
}

static bool any_may_end_trip(const lc_state *state, lc_lane lane, int least_trips) {
  int32_t last = last_to_have_thread(state);
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (job_at(state, i)->trips >= least_trips && may_end_trip(job_at(state, i), lane, last))
      return true;
  return false;
}

bool lc_pool_may_end_trip(const lc_state *state, lc_lane lane) {
  return any_may_end_trip(state, lane, 1);
}

bool lc_pool_may_end_hidden_trip(const lc_state *state, lc_lane lane) {
  return any_may_end_trip(state, lane, 2);
}

/* (pool-any-order, pool-reports-in-poll) */
void lc_pool_suppose_finished(lc_model *model, const lc_state *state, lc_lane lane, int point) {
  int32_t last = last_to_have_thread(state);
  for (int i = 0; i < lc_length(state, LC_JOBS); i++) {
    const lc_job *job = job_at(state, i);
    if (job->trips > 1 || !may_end_trip(job, lane, last))
      continue;
    lc_state *finished = lc_state_copy(state);
    lc_remove(finished, LC_JOBS, i, 1);
    if (finished->at.owes_job[lane])
      lc_pool_open(finished, lane);
    finished->at.owes_job[lane] = false;
    finished->at.owes_event = false;
    lc_call(model, finished, LC_STEP_JOB, job->id, point);
  }
}

/* A job's next trip joins the queue behind those that were in it when the lane's turn began. */
static int32_t end_of_queue(const lc_state *state) {
  const int32_t both = LC_JOB_HOLDS_PLACE | LC_JOB_OPEN_IN_POOL;
  for (int i = lc_length(state, LC_JOBS) - 1; i >= 0; i--)
    if ((job_at(state, i)->flags & both) == both)
      return job_at(state, i)->id + 1;
  return 0;
}

/* Hidden trips end as early as they can. That loses no order, since the last trip can take as long
 * as any of them would have. For the same reason such a job's true place is not known, and it keeps
 * no other from a thread. */
bool lc_pool_close(lc_state *state, lc_lane lane) {
  int32_t last = last_to_have_thread(state);
  int32_t end = end_of_queue(state);
  bool ended_trip = false;
  for (int i = 0; i < lc_length(state, LC_JOBS); i++) {
    lc_job *job = job_at(state, i);
    if (job->trips > 1 && may_end_trip(job, lane, last)) {
      job->trips--;
      job->routes >>= LC_ROUTE_BITS;
      job->behind = MAX(job->behind, end);
      job->flags &= ~(LC_JOB_OPEN_IN_POOL | LC_JOB_OPEN_IN_RING);
      ended_trip = true;
    }
    job->flags &= ~open_flag(lane);
  }
  return ended_trip;
}
