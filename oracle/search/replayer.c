#include "replayer.h"

/* Rough costs, in the unit of exploration.h. */
static const double STEP_WORK = 2;
static const double CHECKPOINT_WORK = 4;
enum { JUMPS_PER_WORK = 16, WORDS_HASHED_PER_WORK = 128 };

/* A search that is led straight to its target passes thousands of forks, and returns to none. So
 * after a few without a rewind, the gaps between its checkpoints double. */
enum { FORKS_BEFORE_SKIPPING = 8 };

/* One that has had to go back may have to again, from a step that it did not know for a fork. So a
 * long stretch has checkpoints too, this far apart and later an eighth of its length. */
enum { STEPS_BETWEEN_CHECKPOINTS = 640 };

struct lc_replayer {
  lc_program *program;
  lc_profile *profile;
  int variant;
  lc_engine *engine; /* NULL until first used */
  lc_node *at;       /* NULL if the engine is at no node */

  lc_checkpoints *checkpoints; /* NULL until the first fork, which becomes their base */
  GPtrArray *saved;            /* The node of each */
  lc_fingerprinter *fingerprinter;
  uint64_t bases; /* How many there have been. Fingerprints from two bases do not compare. */

  bool
      writes_too_much; /* Checkpoints have been lost, and so each run is replayed from its start. */

  unsigned forks;   /* Since the last rewind */
  unsigned skipped; /* Forks since the last checkpoint */
  unsigned unsaved; /* New steps since the last checkpoint */
  unsigned ahead;   /* New steps since the last replay */

  GPtrArray *path;
  double work;
};

lc_replayer *lc_replayer_new(lc_program *program, lc_profile *profile, int variant) {
  lc_replayer *self = g_new0(lc_replayer, 1);
  *self = (lc_replayer){program, profile, variant, .saved = g_ptr_array_new(),
                        .path = g_ptr_array_new()};
  return self;
}

static void forget_saved(lc_replayer *self, guint first, guint count) {
  for (guint i = first; i < first + count; i++)
    ((lc_node *)self->saved->pdata[i])->has_checkpoint[self->variant] = false;
  g_ptr_array_remove_range(self->saved, first, count);
}

static void drop_checkpoints(lc_replayer *self) {
  forget_saved(self, 0, self->saved->len);
  g_clear_pointer(&self->fingerprinter, lc_fingerprinter_free);
  g_clear_pointer(&self->checkpoints, lc_checkpoints_free);
}

void lc_replayer_release(lc_replayer *self) {
  drop_checkpoints(self);
  g_clear_pointer(&self->engine, lc_engine_free);
  self->at = NULL;
}

void lc_replayer_free(lc_replayer *self) {
  lc_replayer_release(self);
  g_ptr_array_unref(self->saved);
  g_ptr_array_unref(self->path);
  g_free(self);
}

double lc_replayer_work(const lc_replayer *self) {
  return self->work;
}

/* Takes a checkpoint of the node that the engine is at. */
static void save(lc_replayer *self, lc_node *node) {
  if (node->has_checkpoint[self->variant] || self->writes_too_much)
    return;
  self->work += CHECKPOINT_WORK;
  self->skipped = self->unsaved = 0;
  if (self->checkpoints) {
    forget_saved(self, 1, (guint)lc_checkpoints_push(self->checkpoints));
  } else {
    self->checkpoints = lc_engine_checkpoints(self->engine);
    self->bases++;
  }
  if (!self->checkpoints)
    return;
  node->has_checkpoint[self->variant] = true;
  g_ptr_array_add(self->saved, node);
}

static void rewind_to(lc_replayer *self, lc_node *node) {
  guint count = self->saved->len;
  while (self->saved->pdata[count - 1] != node)
    count--;
  forget_saved(self, count, self->saved->len - count);
  lc_checkpoints_rewind(self->checkpoints, count - 1);
  self->work += CHECKPOINT_WORK;
  self->forks = self->unsaved = 0;
  self->at = node;
}

static void drop_lost_checkpoints(lc_replayer *self) {
  self->writes_too_much |= self->checkpoints && lc_checkpoints_are_lost(self->checkpoints);
  if (self->writes_too_much)
    drop_checkpoints(self);
}

static lc_result run_step(lc_replayer *self, lc_step step) {
  if (step.kind == LC_STEP_LOAD)
    drop_checkpoints(self);
  if (self->checkpoints)
    lc_checkpoints_expect_writes(self->checkpoints);
  self->at = NULL;
  lc_result result = lc_engine_run(self->engine, step);
  /* The cost of loading depends on the program's path, and must not sway a budget. */
  long work = step.kind > LC_STEP_MAIN ? lc_engine_jumps(self->engine) / JUMPS_PER_WORK : 0;
  self->work += STEP_WORK + (double)MAX(work, 0);
  drop_lost_checkpoints(self);
  return result;
}

/* Returns the result of a step that ended the run on the way; its end is otherwise LC_END_NONE. */
static lc_result seek(lc_replayer *self, lc_history target) {
  if (!self->engine)
    self->engine = lc_engine_new(self->program, self->profile, self->variant);
  if (!self->engine)
    return (lc_result){.end = LC_END_UNDECIDED,
                       .reason = "the system refused the program's memory (--max-memory)"};
  lc_history from = target;
  for (self->path->len = 0;
       from.last && from.last != self->at && !from.last->has_checkpoint[self->variant];)
    g_ptr_array_add(self->path, lc_history_pop(&from));
  if (from.last && from.last != self->at)
    rewind_to(self, from.last);

  /* A search that backs up along this history will ask for ever earlier nodes. Checkpoints at
   * doubling distances from its end keep that from taking quadratic time. One that has advanced
   * far since it last went back is not backing up yet. */
  bool backs_up = self->checkpoints && self->ahead < STEPS_BETWEEN_CHECKPOINTS;
  if (self->path->len > 0)
    self->ahead = 0;
  for (guint i = self->path->len; i-- > 0;) {
    lc_node *node = self->path->pdata[i];
    const lc_node *sibling = node->parent ? node->parent->first_child : NULL;
    if (sibling && (sibling->next_sibling || (backs_up && (i & (i + 1)) == 0)))
      save(self, node->parent);
    lc_result result = run_step(self, node->step);
    if (result.end == LC_END_OUT_OF_TIME)
      return (lc_result){.end = LC_END_OUT_OF_TIME};
    if (result.end != LC_END_NONE)
      return (lc_result){.end = LC_END_UNDECIDED,
                         .reason = result.reason ? result.reason
                                                 : "the program did not do the same thing twice"};
  }
  self->at = target.last;
  return (lc_result){0};
}

lc_result lc_replayer_run(lc_replayer *self, lc_history before, lc_step step, bool will_return) {
  lc_node *parent = before.last;
  lc_result stopped = seek(self, before);
  if (stopped.end != LC_END_NONE)
    return stopped;
  bool is_due = will_return && 2 * self->skipped++ + FORKS_BEFORE_SKIPPING >= self->forks;
  self->forks += will_return;
  is_due |= self->checkpoints && self->unsaved >= MAX(STEPS_BETWEEN_CHECKPOINTS, self->ahead / 8);
  if (parent && (is_due || parent->first_child))
    save(self, parent);
  self->unsaved++;
  self->ahead++;
  return run_step(self, step);
}

void lc_replayer_arrive(lc_replayer *self, lc_node *node) {
  self->at = node->result.end == LC_END_NONE ? node : NULL;
}

void lc_replayer_rename(lc_replayer *self, lc_node *alias) {
  if (self->at != alias)
    return;
  self->at = alias->original;
  if (alias->has_checkpoint[self->variant] && !self->at->has_checkpoint[self->variant]) {
    alias->has_checkpoint[self->variant] = false;
    self->at->has_checkpoint[self->variant] = true;
    self->saved->pdata[self->saved->len - 1] = self->at;
  }
}

bool lc_replayer_fingerprint(lc_replayer *self, lc_history run, lc_digest *digest) {
  lc_node *node = run.last;
  if (self->writes_too_much || seek(self, run).end != LC_END_NONE ||
      !lc_can_fingerprint(self->engine))
    return false;
  save(self, node);
  if (self->checkpoints && !self->fingerprinter) {
    rewind_to(self, self->saved->pdata[0]);
    self->fingerprinter = lc_fingerprinter_new(self->engine, self->checkpoints);
    if (seek(self, run).end != LC_END_NONE)
      return false;
    save(self, node);
  }
  drop_lost_checkpoints(self);
  if (!self->fingerprinter)
    return false;
  size_t words = 0;
  lc_digest taken[] = {lc_fingerprint(self->fingerprinter, &words), {self->bases, 0}};
  *digest = lc_digest_extend(*digest, taken, sizeof taken);
  size_t work = words / WORDS_HASHED_PER_WORK;
  self->work += CHECKPOINT_WORK + (double)work;
  return true;
}
