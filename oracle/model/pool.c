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

/* How many jobs have all of these flags, and hold a place in the pool's queue. */
static int count_holders(const lc_state *state, int32_t flags) {
  flags |= LC_JOB_HOLDS_PLACE;
  int count = 0;
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    count += (job_at(state, i)->flags & flags) == flags;
  return count;
}

/* Callbacks come in the order in which jobs finished. So a job that holds its place and has not
 * been called back has yet to give up a thread. Returns how many of the `ahead` that precede a job
 * must be called back before it can begin. (pool-size) */
static int32_t wait_behind(const lc_state *state, const lc_job *job, int ahead) {
  return job->flags & LC_JOB_NEEDS_NO_THREAD ? 0 : MAX(0, ahead + 1 - state->at.threads);
}

/* Jobs are kept by id and not by age, so that two states which differ only in the order of past
 * submissions compare equal. V8's tasks run oldest first, and stay in that order at the end. */
static int place_for(const lc_state *state, const lc_job *job) {
  int place = lc_length(state, LC_JOBS);
  while (place > 0 && !(job->flags & LC_JOB_IS_V8_TASK) &&
         (job_at(state, place - 1)->flags & LC_JOB_IS_V8_TASK ||
          job_at(state, place - 1)->id > job->id))
    place--;
  return place;
}

void lc_pool_submit(lc_state *state, const lc_effect *effect) {
  int32_t flags = effect->flags & ((1 << LC_JOB_ROUTES_SHIFT) - 1);
  lc_job job = {effect->id, effect->value, lc_with_flag(flags, LC_JOB_CHAINED, effect->value > 1),
                .routes = effect->flags >> LC_JOB_ROUTES_SHIFT};
  job.behind = wait_behind(state, &job, count_holders(state, 0));
  lc_insert(state, LC_JOBS, place_for(state, &job), &job);
  lc_ready_expect_job(state);
}

static void free_threads(lc_state *state, int32_t count) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    job_at(state, i)->behind = MAX(0, job_at(state, i)->behind - count);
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

static bool may_end_trip(const lc_job *job, lc_lane lane) {
  return job->flags & open_flag(lane) && job->behind == 0;
}

static bool any_may_end_trip(const lc_state *state, lc_lane lane, int least_trips) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (job_at(state, i)->trips >= least_trips && may_end_trip(job_at(state, i), lane))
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
  for (int i = 0; i < lc_length(state, LC_JOBS); i++) {
    const lc_job *job = job_at(state, i);
    if (job->trips > 1 || !may_end_trip(job, lane) ||
        (model->wants && !model->wants(model->search, (lc_step){LC_STEP_JOB, job->id, 0})))
      continue;
    lc_state *finished = lc_state_copy(state);
    lc_remove(finished, LC_JOBS, i, 1);
    if (job->flags & LC_JOB_HOLDS_PLACE)
      free_threads(finished, 1);
    if (finished->at.owes_job[lane])
      lc_pool_open(finished, lane);
    finished->at.owes_job[lane] = false;
    finished->at.owes_event = false;
    lc_call(model, finished, LC_STEP_JOB, job->id, point);
  }
}

/* Hidden trips end as early as they can. That loses no order, since the last trip can take as long
 * as any of them would have. For the same reason such a job's true place is not known, and it keeps
 * no other from a thread. */
bool lc_pool_close(lc_state *state, lc_lane lane) {
  /* A next trip joins the queue behind the jobs that were in it when the lane's turn began. */
  int ahead = count_holders(state, LC_JOB_OPEN_IN_POOL);
  bool ended_trip = false;
  for (int i = 0; i < lc_length(state, LC_JOBS); i++) {
    lc_job *job = job_at(state, i);
    if (job->trips > 1 && may_end_trip(job, lane)) {
      job->trips--;
      job->routes >>= LC_ROUTE_BITS;
      job->behind = wait_behind(state, job, ahead);
      job->flags &= ~(LC_JOB_OPEN_IN_POOL | LC_JOB_OPEN_IN_RING);
      ended_trip = true;
    }
    job->flags &= ~open_flag(lane);
  }
  return ended_trip;
}
