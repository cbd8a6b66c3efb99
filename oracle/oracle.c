#include "oracle.h"

#include "explain/timeline.h"
#include "large_stack.h"
#include "search/judge.h"
#include "search/leftovers.h"
#include "search/list_outcomes.h"
#include "search/profile_searches.h"
#include "search/undecided_reasons.h"

#include <stdlib.h>
#include <string.h>

static const lc_limits default_limits = {
    .steps = 1000000, .outcomes = 10000, .memory_mib = 256, .seconds = 5};

enum { DEFAULT_PIPE_BYTES = 64 << 10 };

static const char libraries_differ[] = "the oracle does not have this release's own library, and "
                                       "those of the releases around it differ "
                                       "on this program";

static const char no_thread[] = "the system refused the oracle a thread (--max-memory)";

struct lc_oracle {
  lc_program program;
  lc_options options;
  lc_searches *searches;

  /* The last answer points into these. */
  lc_outcomes outcomes;
  GArray *listed;
  lc_target targets[LC_LIBRARY_COUNT]; /* One for all, under "any" release */
  GArray *allowed_next;
  char *found;
  const char **apis;
  lc_story story;
};

typedef struct {
  lc_oracle *oracle;
  bool (*ask)(lc_search *search, void *data);
  void *data;
  unsigned libraries;
  const char *invalid;
} question;

static void *answer(void *data) {
  question *asked = data;
  lc_program *program = &asked->oracle->program;
  if (asked->libraries == lc_searches_libraries(asked->oracle->searches).neighbours)
    program->deadline = lc_processor_seconds() + program->limits.seconds; /* A new question */
  asked->invalid =
      lc_searches_each(asked->oracle->searches, asked->libraries, asked->ask, asked->data);
  return NULL;
}

/* Asks every search on these libraries. Returns NULL, or why none could be asked. */
static const char *ask_each(lc_oracle *oracle, unsigned libraries, bool (*ask)(lc_search *, void *),
                            void *data) {
  question asked = {oracle, ask, data, libraries, no_thread};
  lc_run_on_large_stack(answer, &asked);
  return asked.invalid;
}

static bool is_any(const lc_oracle *oracle) {
  return strcmp(oracle->options.release.node, "any") == 0;
}

static lc_libraries libraries_of(const lc_oracle *oracle) {
  return lc_searches_libraries(oracle->searches);
}

static const char *deviation_of(const lc_oracle *oracle) {
  return is_any(oracle) ? NULL : lc_searches_notes(oracle->searches, NULL).deviation;
}

static const char *caveat_of(const lc_oracle *oracle) {
  return lc_searches_notes(oracle->searches, NULL).caveat;
}

static bool ask_nothing(lc_search *search G_GNUC_UNUSED, void *data G_GNUC_UNUSED) {
  return false;
}

static lc_limits with_defaults(lc_limits limits) {
  return (lc_limits){limits.steps > 0 ? limits.steps : default_limits.steps,
                     limits.outcomes > 0 ? limits.outcomes : default_limits.outcomes,
                     limits.memory_mib > 0 ? limits.memory_mib : default_limits.memory_mib,
                     limits.seconds > 0 ? limits.seconds : default_limits.seconds};
}

static GStrv environment_with(const char *const *changes) {
  GStrv environment = g_get_environ();
  for (; changes && *changes; changes++) {
    const char *equals = strchr(*changes, '=');
    g_autofree char *name = g_strndup(*changes, strcspn(*changes, "="));
    environment = equals ? g_environ_setenv(environment, name, equals + 1, TRUE)
                         : g_environ_unsetenv(environment, name);
  }
  return environment;
}

static bool has_own_libuv(const lc_release *release) {
  lc_release bundled;
  return !lc_release_parse(release->node, NULL, &bundled) &&
         strcmp(bundled.libuv, release->libuv) != 0;
}

lc_oracle *lc_oracle_new(const lc_options *options, char **error) {
  lc_oracle *oracle = g_new0(lc_oracle, 1);
  oracle->program =
      (lc_program){g_strdup(options->path), with_defaults(options->limits),
                   .texts = g_string_chunk_new(1024), .remembered = g_hash_table_new(NULL, NULL)};
  oracle->program.mistake = options->mistake;
  oracle->options = *options;
  if (options->setup.pipe_bytes == 0)
    oracle->options.setup.pipe_bytes = DEFAULT_PIPE_BYTES;
  oracle->program.setup = oracle->options.setup;
  oracle->program.environment = environment_with(options->setup.environment);
  oracle->options.path = oracle->program.path;
  oracle->options.limits = oracle->program.limits;
  oracle->searches = lc_searches_new(&oracle->program, options->plain_search);
  if (lc_oracle_set_release(oracle, &options->release, error))
    return oracle;
  lc_oracle_free(oracle);
  return NULL;
}

static void forget_answer(lc_oracle *oracle) {
  lc_outcomes_clear(&oracle->outcomes);
  for (int i = 0; i < LC_LIBRARY_COUNT; i++)
    lc_target_clear(&oracle->targets[i]);
  lc_story_clear(&oracle->story);
  g_clear_pointer(&oracle->listed, g_array_unref);
  g_clear_pointer(&oracle->allowed_next, g_array_unref);
  g_clear_pointer(&oracle->found, g_free);
}

bool lc_oracle_set_release(lc_oracle *oracle, const lc_release *release, char **error) {
  forget_answer(oracle);
  bool had_own_libuv = oracle->program.has_own_libuv;
  oracle->program.has_own_libuv = has_own_libuv(release);
  oracle->options.release = *release;
  lc_searches_set_release(oracle->searches, release,
                          oracle->program.has_own_libuv == had_own_libuv);
  const char *invalid = ask_each(oracle, libraries_of(oracle).neighbours, ask_nothing, NULL);
  if (invalid)
    *error = strdup(invalid);
  return !invalid;
}

void lc_oracle_free(lc_oracle *oracle) {
  if (!oracle)
    return;
  forget_answer(oracle);
  lc_searches_free(oracle->searches);
  g_free(oracle->program.path);
  g_strfreev(oracle->program.environment);
  g_hash_table_unref(oracle->program.remembered);
  g_string_chunk_free(oracle->program.texts);
  g_free(oracle->apis);
  g_free(oracle);
}

lc_options lc_oracle_options(const lc_oracle *oracle) {
  return oracle->options;
}

static int compare_strings(const void *a, const void *b) {
  return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const char *const *lc_oracle_apis(lc_oracle *oracle) {
  guint count = 0;
  g_free(oracle->apis);
  g_autoptr(GHashTable) apis = g_hash_table_new(NULL, NULL);
  lc_searches_notes(oracle->searches, apis);
  oracle->apis = (const char **)g_hash_table_get_keys_as_array(apis, &count);
  qsort(oracle->apis, count, sizeof *oracle->apis, compare_strings);
  return oracle->apis;
}

bool lc_oracle_speaks_for(const lc_oracle *oracle, const lc_release *other) {
  return lc_searches_speak_for(oracle->searches, other);
}

static bool list_one(lc_search *search, void *data) {
  lc_oracle *oracle = data;
  lc_outcomes *outcomes = &oracle->outcomes;
  lc_outcomes_search(outcomes, search);
  size_t enough = outcomes->scope.stop_after;
  if (enough && g_hash_table_size(outcomes->known) >= enough)
    outcomes->reason = "enough outcomes were found";
  /* Even of a partial listing, it is worth knowing what the next library confirms. */
  return !outcomes->reason || (!enough && !is_any(oracle));
}

/* Marks the outcomes that the release may lack. Returns why it may also have others, or NULL. */
static const char *find_uncertainty(lc_oracle *oracle) {
  const char *reason = oracle->outcomes.has_refused ? libraries_differ : NULL;
  for (guint i = 0; i < oracle->listed->len; i++) {
    lc_outcome *outcome = &g_array_index(oracle->listed, lc_outcome, i);
    reason = outcome->uncertain ? libraries_differ : reason;
    outcome->uncertain |= deviation_of(oracle) != NULL;
  }
  return deviation_of(oracle) ? deviation_of(oracle) : reason;
}

lc_listing lc_oracle_list(lc_oracle *oracle, lc_scope scope) {
  forget_answer(oracle);
  long steps = lc_searches_steps(oracle->searches);
  lc_outcomes *outcomes = &oracle->outcomes;
  lc_outcomes_init(outcomes, scope, oracle->options.calm_lag_ms);
  lc_libraries libraries = libraries_of(oracle);
  const char *failure = ask_each(oracle, libraries.neighbours, list_one, oracle);
  bool was_cut_short = scope.stop_after && outcomes->reason;
  libraries.witnesses *= !scope.stop_after;
  outcomes->admits_no_more = true;
  const char *own_reason = outcomes->reason;
  if (libraries.witnesses)
    ask_each(oracle, libraries.witnesses, list_one, oracle);
  outcomes->has_refused |= outcomes->reason != own_reason;
  bool compares = !is_any(oracle) && !was_cut_short;
  oracle->listed =
      lc_outcomes_sorted(outcomes, compares ? libraries.neighbours | libraries.witnesses : 0);
  const char *reason = caveat_of(oracle) ? caveat_of(oracle) : failure ? failure : own_reason;
  const char *uncertainty = find_uncertainty(oracle);
  return (lc_listing){.complete = !reason && !uncertainty,
                      .reason = reason ? reason : uncertainty,
                      .outcomes = (const lc_outcome *)(void *)oracle->listed->data,
                      .count = oracle->listed->len,
                      .can_end = outcomes->can_end,
                      .steps = lc_searches_steps(oracle->searches) - steps,
                      .inexact = !reason && uncertainty};
}

typedef struct {
  lc_oracle *oracle;
  const char *output;
  size_t length;
  int exit_code, took_ms;
  lc_judgement best;
  lc_target *first; /* That of the first search */
  int lag_floor_ms;
  int duration_ms;
  bool some_run_ends;
  const char *endless;
} trial;

static bool is_better(const lc_judgement *a, const lc_judgement *b) {
  if (a->answer != b->answer)
    return a->answer == LC_ALLOWED || b->answer == LC_FORBIDDEN;
  return a->answer == LC_ALLOWED && (a->calm != b->calm ? a->calm : a->lag_ms < b->lag_ms);
}

static bool uses_files(const lc_program *program) {
  static const char *const modules[] = {"fs", "fs/promises", "net", "http"};
  for (size_t i = 0; i < G_N_ELEMENTS(modules); i++)
    if (g_hash_table_contains(program->notes->apis,
                              g_string_chunk_insert_const(program->texts, modules[i])))
      return true;
  return false;
}

static lc_target *target_for(trial *self, const lc_search *search) {
  lc_target *target = &self->oracle->targets[is_any(self->oracle) ? 0 : search->library];
  if (!target->text) {
    lc_target_init(target, self->output, self->length, self->exit_code);
    target->took_ms = self->took_ms;
  }
  self->first = self->first ? self->first : target;
  return target;
}

static bool judge_one(lc_search *search, void *data) {
  trial *self = data;
  lc_target *target = target_for(self, search);
  lc_witness witness = {0};
  const lc_node *furthest = target->furthest.last;
  lc_judgement judgement = lc_judge(search, target, self->oracle->options.calm_lag_ms, &witness);
  if (judgement.answer == LC_FORBIDDEN && search->program->setup.after_run &&
      (uses_files(search->program) || search->notes.leftover) &&
      (judgement.reason = lc_leftovers_doubt(search)))
    judgement.answer = LC_UNDECIDED;
  if (judgement.answer != LC_FORBIDDEN) {
    self->lag_floor_ms = MIN(self->lag_floor_ms, judgement.lag_floor_ms);
    self->duration_ms = MIN(self->duration_ms, judgement.duration_ms);
  }
  if (is_better(&judgement, &self->best)) {
    self->best = judgement;
    self->oracle->story =
        (lc_story){.search = judgement.answer == LC_ALLOWED ? search : NULL, .witness = witness};
  } else if (self->best.answer == LC_FORBIDDEN && target->furthest.last != furthest) {
    self->oracle->story = (lc_story){.search = search, .witness = {.run = target->furthest}};
  }

  /* No output of a program that cannot end is a fault in the order of its callbacks. */
  if (self->best.answer == LC_FORBIDDEN && !self->some_run_ends) {
    self->endless = target->exits->len > 0 ? NULL : lc_reason_endless(search);
    self->some_run_ends = !self->endless;
  }
  bool is_settled = self->best.answer == LC_ALLOWED && self->best.calm && self->best.lag_ms <= 1 &&
                    self->duration_ms == 0;
  if (is_settled)
    self->lag_floor_ms = 0;
  return !is_settled;
}

static int compare_codes(const void *a, const void *b) {
  return *(const int *)a - *(const int *)b;
}

/* Whether two libraries part from the output at the same line, and would go on in the same ways. */
static bool part_alike(const lc_target *a, const lc_target *b) {
  if (a->line_start != b->line_start || a->lines->len != b->lines->len ||
      a->exits->len != b->exits->len)
    return false;
  for (guint i = 0; i < a->lines->len; i++)
    if (!g_ptr_array_find_with_equal_func(b->lines, a->lines->pdata[i], g_str_equal, NULL))
      return false;
  g_array_sort(a->exits, compare_codes);
  g_array_sort(b->exits, compare_codes);
  return a->exits->len == 0 ||
         memcmp(a->exits->data, b->exits->data, a->exits->len * sizeof(int)) == 0;
}

/* The neighbours have forbidden the output. Returns why the release may yet give it, or NULL. */
static const char *doubt_libraries(const trial *self) {
  lc_oracle *oracle = self->oracle;
  trial second = *self;
  lc_story story = oracle->story;
  if (libraries_of(oracle).witnesses)
    ask_each(oracle, libraries_of(oracle).witnesses, judge_one, &second);
  oracle->story = story;
  bool are_alike = second.best.answer == LC_FORBIDDEN;
  for (const lc_target *each = oracle->targets; each < oracle->targets + LC_LIBRARY_COUNT; each++)
    are_alike &= !each->text || part_alike(self->first, each);
  return deviation_of(oracle) ? deviation_of(oracle) : are_alike ? NULL : libraries_differ;
}

static void describe_parting(lc_oracle *oracle, const lc_target *target, lc_judgement *judgement) {
  const char *start = target->text + target->line_start;
  size_t rest = target->length - target->line_start;
  judgement->line = 1;
  for (const char *at = target->text; at < start; at++)
    judgement->line += *at == '\n';
  const char *newline = rest > 0 ? memchr(start, '\n', rest) : NULL;
  judgement->found = oracle->found =
      rest > 0 ? g_strndup(start, newline ? (size_t)(newline - start) : rest) : NULL;

  GArray *next = oracle->allowed_next = g_array_new(FALSE, FALSE, sizeof(lc_next));
  g_ptr_array_sort(target->lines, compare_strings);
  for (guint i = 0; i < target->lines->len; i++)
    g_array_append_val(next, ((lc_next){target->lines->pdata[i], 0}));
  for (guint i = 0; i < target->exits->len; i++)
    g_array_append_val(next, ((lc_next){NULL, g_array_index(target->exits, int, i)}));
  judgement->allowed_next = (const lc_next *)(void *)next->data;
  judgement->allowed_next_count = next->len;
}

lc_judgement lc_oracle_judge(lc_oracle *oracle, const char *output, size_t length, int exit_code) {
  return lc_oracle_judge_timed(oracle, output, length, exit_code, INT32_MAX);
}

lc_judgement lc_oracle_judge_timed(lc_oracle *oracle, const char *output, size_t length,
                                   int exit_code, int took_ms) {
  forget_answer(oracle);
  trial self = {oracle,
                output ? output : "",
                length,
                exit_code,
                took_ms,
                {.answer = LC_FORBIDDEN},
                .lag_floor_ms = INT32_MAX,
                .duration_ms = INT32_MAX};
  const char *failure = ask_each(oracle, libraries_of(oracle).neighbours, judge_one, &self);
  if (!failure && self.best.answer == LC_FORBIDDEN)
    failure = caveat_of(oracle) ? caveat_of(oracle) : self.endless;
  if (!failure && self.best.answer == LC_FORBIDDEN)
    failure = doubt_libraries(&self);
  if (failure)
    return (lc_judgement){LC_UNDECIDED, .reason = failure};
  if (self.best.answer == LC_ALLOWED) {
    self.best.lag_floor_ms = caveat_of(oracle) || deviation_of(oracle) ? 0 : self.lag_floor_ms;
    self.best.duration_ms = self.duration_ms;
  }
  if (self.best.answer == LC_FORBIDDEN)
    describe_parting(oracle, self.first, &self.best);
  return self.best;
}

static void *tell(void *story) {
  lc_story_tell(story);
  return NULL;
}

lc_timeline lc_oracle_timeline(lc_oracle *oracle) {
  lc_story *story = &oracle->story;
  if (!story->search)
    return (lc_timeline){.reason = "no run is known that comes near this output"};
  story->timeline = (lc_timeline){.reason = no_thread};
  story->calm_lag_ms = oracle->options.calm_lag_ms;
  lc_run_on_large_stack(tell, story);
  if (!is_any(oracle))
    story->timeline.like = NULL;
  return story->timeline;
}
