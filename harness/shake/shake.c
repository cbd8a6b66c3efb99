#include "harness/shake/shake.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "harness/shake/aim.h"
#include "harness/support/location.h"
#include "runner/error.h"
#include "runner/fields.h"

#define LIBRARY "libloopcheck-shaker.so"

struct Shake {
  ShakeSettings settings;
  int library;
  GHashTable *hunts; /* From an entry to its Hunt, while it has runs to come */
};

/* One program's runs. */
typedef struct {
  Aim *aim;
  int board; /* A file in memory, or -1; without one, the library does not load. */
  int fruitless_runs;
} Hunt;

static Hunt *hunt_new(const Shake *shake, const json_t *entry) {
  Hunt *hunt = g_new(Hunt, 1);
  *hunt = (Hunt){.aim = aim_new(shake->settings.seed + g_str_hash(field_text(entry, "name"))),
                 .board = memfd_create("loopcheck-shake", MFD_CLOEXEC)};
  return hunt;
}

static void hunt_free(void *data) {
  Hunt *hunt = data;
  aim_free(hunt->aim);
  if (hunt->board >= 0)
    close(hunt->board);
  g_free(hunt);
}

/* Takes the outcomes not yet seen in turn. Returns NULL if there is none. */
static const json_t *next_target(const json_t *entry, int run) {
  g_autoptr(GPtrArray) unseen = g_ptr_array_new();
  size_t index;
  json_t *outcome;
  json_array_foreach(json_object_get(entry, "allowed_any_lag"), index, outcome) {
    if (!field_flag(outcome, "seen"))
      g_ptr_array_add(unseen, outcome);
  }
  return unseen->len ? unseen->pdata[run % unseen->len] : NULL;
}

/* Files go by their descriptors: LD_PRELOAD cannot hold a path with a space or a colon in it. */
static GStrv environment_for(const Shake *shake, const Hunt *hunt) {
  const char *preloaded = g_getenv("LD_PRELOAD");
  GStrv environment = g_new0(char *, 3);
  environment[0] = g_strdup_printf("LD_PRELOAD=/proc/%d/fd/%d:%s", getpid(), shake->library,
                                   preloaded ? preloaded : "");
  environment[1] = g_strdup_printf(BOARD_VARIABLE "=/proc/%d/fd/%d", getpid(), hunt->board);
  return environment;
}

static GStrv before_run(json_t *entry, int run, void *data) {
  Shake *shake = data;
  if (run == 0)
    g_hash_table_insert(shake->hunts, entry, hunt_new(shake, entry));
  Hunt *hunt = g_hash_table_lookup(shake->hunts, entry);
  const json_t *target = next_target(entry, run);
  bool owed = run < shake->settings.least_runs;
  bool promising = target && field_flag(json_object_get(entry, "shake"), "loaded") &&
                   hunt->fruitless_runs < shake->settings.runs_per_outcome;
  Board board = {0};
  bool planned = (owed || promising) && aim_next_plan(hunt->aim, target, &board.plan);
  if (!planned && !owed) {
    g_hash_table_remove(shake->hunts, entry);
    return NULL;
  }
  if (pwrite(hunt->board, &board, sizeof board, 0) != sizeof board && hunt->board >= 0) {
    close(hunt->board);
    hunt->board = -1;
  }
  return environment_for(shake, hunt);
}

/* Returns whether an outcome was seen for the first time. */
static bool mark_seen(json_t *entry) {
  bool fresh = false;
  size_t index;
  json_t *outcome;
  json_array_foreach(json_object_get(entry, "allowed_any_lag"), index, outcome) {
    bool seen = find_outcome(json_object_get(entry, "observed"), outcome) != NULL;
    fresh |= seen && !field_flag(outcome, "seen");
    json_object_set_new(outcome, "seen", json_boolean(seen));
  }
  return fresh;
}

static void after_run(json_t *entry, int run, const ProcessResult *result, void *data) {
  Shake *shake = data;
  Hunt *hunt = g_hash_table_lookup(shake->hunts, entry);
  Board board = {0};
  bool loaded = pread(hunt->board, &board, sizeof board, 0) == sizeof board && board.trace.loaded;
  aim_learn(hunt->aim, &board.trace, result->output);
  hunt->fruitless_runs = mark_seen(entry) ? 0 : hunt->fruitless_runs + 1;
  json_object_set_new(entry, "shake", json_pack("{sb si}", "loaded", loaded, "runs", run + 1));
  /* The gate starts no run after one of these. */
  if (result->ending == PROCESS_TIMED_OUT || result->ending == PROCESS_FLOODED)
    g_hash_table_remove(shake->hunts, entry);
}

Shake *shake_new(const ShakeSettings *settings, GError **error) {
  g_autofree char *path = location_of_library(LIBRARY, error);
  if (!path)
    return NULL;
  int library = open(path, O_RDONLY | O_CLOEXEC);
  if (library < 0) {
    fail_system(error, path, errno);
    return NULL;
  }
  Shake *shake = g_new(Shake, 1);
  *shake = (Shake){*settings, library, g_hash_table_new_full(NULL, NULL, NULL, hunt_free)};
  return shake;
}

void shake_free(Shake *shake) {
  g_hash_table_unref(shake->hunts);
  close(shake->library);
  g_free(shake);
}

Shaker shake_hooks(Shake *shake) {
  return (Shaker){before_run, after_run, shake};
}
