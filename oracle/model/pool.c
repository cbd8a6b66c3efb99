#include "pool.h"

#include "ready.h"

static lc_job *job_at(const lc_state *state, int index) {
  return LC_AT(state, LC_JOBS, lc_job, index);
}

void lc_pool_submit(lc_state *state, int32_t id, int32_t trips) {
  lc_append(state, LC_JOBS, &(lc_job){id, trips, trips > 1 ? LC_JOB_CHAINED : 0});
  lc_ready_expect_job(state);
}

bool lc_pool_has_hidden_trips(const lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    if (job_at(state, i)->flags & LC_JOB_CHAINED)
      return true;
  return false;
}

/* One that is submitted later waits for another poll (pool-next-poll). */
void lc_pool_open(lc_state *state) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++)
    job_at(state, i)->flags |= LC_JOB_MAY_FINISH;
}

/* (pool-any-order) */
void lc_pool_suppose_finished(lc_model *model, const lc_state *state, int point) {
  for (int i = 0; i < lc_length(state, LC_JOBS); i++) {
    const lc_job *job = job_at(state, i);
    if (job->trips > 1 || !(job->flags & LC_JOB_MAY_FINISH))
      continue;
    lc_state *finished = lc_state_copy(state);
    lc_remove(finished, LC_JOBS, i, 1);
    if (finished->at.owes_job)
      lc_pool_open(finished);
    finished->at.owes_job = false;
    finished->at.owes_event = false;
    lc_call(model, finished, LC_STEP_JOB, job->id, point);
  }
}

/* Hidden trips end as early as they can. That loses no order, since the last trip can take as long
 * as any of them would have. */
bool lc_pool_close(lc_state *state) {
  bool ended_trip = false;
  for (int i = 0; i < lc_length(state, LC_JOBS); i++) {
    lc_job *job = job_at(state, i);
    if (job->flags & LC_JOB_MAY_FINISH && job->trips > 1) {
      job->trips--;
      ended_trip = true;
    }
    job->flags &= ~LC_JOB_MAY_FINISH;
  }
  return ended_trip;
}
