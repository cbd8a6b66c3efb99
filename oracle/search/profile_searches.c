#include "profile_searches.h"

#include "waypoint.h"

#include <stdlib.h>
#include <string.h>

/* A search that takes more memory than this is not kept for another release. */
enum { MOST_SPARE_BYTES = 256 << 10 };

struct lc_searches {
  lc_program *program;
  bool plain;
  lc_profile given; /* Of the release, unless that is "any" */
  lc_libraries libraries;
  GArray *profiles; /* lc_profile, each on one library and with its unknown switches off */
  bool is_any;
  GPtrArray *made;  /* lc_search */
  GPtrArray *spare; /* Those that were made for earlier releases */
  lc_search *awake; /* The only one that has engines */
};

static void free_search(void *search) {
  lc_graph_free(((lc_search *)search)->graph);
  g_hash_table_unref(((lc_search *)search)->notes.apis);
  g_free(search);
}

static void add_release(lc_searches *searches, lc_release release, const char *libuv) {
  if (strcmp(libuv, "any") != 0)
    g_strlcpy(release.libuv, libuv, sizeof release.libuv);
  lc_profile profile = searches->given = lc_profile_of(&release);
  lc_libraries own = {lc_profile_neighbours(&profile),
                      searches->is_any ? 0 : lc_profile_witnesses(&profile)};
  searches->libraries.neighbours |= own.neighbours;
  searches->libraries.witnesses |= own.witnesses;
  for (int library = 0; library < LC_LIBRARY_COUNT; library++) {
    lc_profile_choose_library(&profile, library);
    /* Its own major's library is the likeliest to allow an output, and so comes first. */
    bool is_later =
        strtol(lc_pinned_version(library), NULL, 10) > strtol(release.node, NULL, 10) + 1;
    if ((own.neighbours | own.witnesses) >> library & 1)
      g_array_insert_val(searches->profiles, is_later && own.neighbours & (1U << library) >> 1,
                         profile);
  }
}

/* Keeps the small searches, without their engines. */
static void put_aside(lc_searches *searches) {
  if (searches->awake)
    lc_graph_release_engines(searches->awake->graph);
  searches->awake = NULL;
  while (searches->made->len > 0) {
    lc_search *search = g_ptr_array_steal_index_fast(searches->made, 0);
    if (lc_graph_bytes(search->graph) <= MOST_SPARE_BYTES)
      g_ptr_array_add(searches->spare, search);
    else
      free_search(search);
  }
}

void lc_searches_set_release(lc_searches *searches, const lc_release *release, bool reuses) {
  put_aside(searches);
  if (!reuses)
    g_ptr_array_set_size(searches->spare, 0);
  searches->libraries = (lc_libraries){0};
  searches->profiles->len = 0;
  searches->is_any = strcmp(release->node, "any") == 0;
  if (!searches->is_any) {
    add_release(searches, *release, release->libuv);
    return;
  }
  size_t count = 0;
  const lc_release *releases = lc_releases(&count);
  for (size_t i = 0; i < count; i++)
    if (lc_profile_of(&releases[i]).on[LC_all_apis_are_modelled])
      add_release(searches, releases[i], release->libuv);
}

lc_searches *lc_searches_new(lc_program *program, bool plain) {
  lc_searches *searches = g_new(lc_searches, 1);
  *searches =
      (lc_searches){program, plain, .profiles = g_array_new(FALSE, FALSE, sizeof(lc_profile)),
                    .made = g_ptr_array_new_with_free_func(free_search),
                    .spare = g_ptr_array_new_with_free_func(free_search)};
  return searches;
}

lc_libraries lc_searches_libraries(const lc_searches *searches) {
  return searches->libraries;
}

void lc_searches_free(lc_searches *searches) {
  g_array_unref(searches->profiles);
  g_ptr_array_unref(searches->made);
  g_ptr_array_unref(searches->spare);
  g_free(searches);
}

/* A search that has reached nothing in which its profile differs from this one can go on under
 * this one. */
static lc_search *take_spare(GPtrArray *spare, const lc_profile *profile) {
  for (guint i = 0; i < spare->len; i++) {
    lc_search *search = spare->pdata[i];
    lc_profile *own = lc_graph_profile(search->graph);
    if (!lc_profile_stands_for(own, profile))
      continue;
    memcpy(own->on, profile->on, sizeof own->on);
    memcpy(own->unknown, profile->unknown, sizeof own->unknown);
    search->steps = search->silent_choices = 0;
    return g_ptr_array_steal_index_fast(spare, i);
  }
  return NULL;
}

static lc_search *search_for(lc_searches *searches, const lc_profile *profile, int library) {
  for (guint i = 0; i < searches->made->len; i++) {
    lc_search *search = searches->made->pdata[i];
    if (memcmp(lc_graph_profile(search->graph)->on, profile->on, sizeof profile->on) == 0)
      return search;
  }
  lc_search *search = take_spare(searches->spare, profile);
  if (!search) {
    search = g_new(lc_search, 1);
    *search =
        (lc_search){searches->program, lc_graph_new(searches->program, profile, searches->plain),
                    .plain = searches->plain, .notes.apis = g_hash_table_new(NULL, NULL)};
  }
  search->library = library;
  g_ptr_array_add(searches->made, search);
  return search;
}

static const lc_profile *stand_in_for(const GPtrArray *asked, const lc_profile *profile) {
  for (guint i = 0; i < asked->len; i++)
    if (lc_profile_stands_for(asked->pdata[i], profile))
      return asked->pdata[i];
  return NULL;
}

/* Adds a profile for the other side of each unknown switch that the search came to. In each, the
 * switches before the one that is turned on count as known, so that no profile is added twice. */
static void add_other_sides(GArray *to_ask, lc_profile profile, const lc_profile *searched) {
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++) {
    if (!profile.unknown[which] || !searched->asked[which])
      continue;
    profile.unknown[which] = false;
    lc_profile other = profile;
    other.on[which] = true;
    g_array_append_val(to_ask, other);
  }
}

const char *lc_searches_each(lc_searches *searches, unsigned libraries,
                             bool (*ask)(lc_search *search, void *data), void *data) {
  g_autoptr(GArray) to_ask = g_array_copy(searches->profiles);
  g_autoptr(GPtrArray) asked = g_ptr_array_new();
  const char *invalid = NULL;
  bool any_valid = false;
  for (guint i = 0; i < to_ask->len; i++) {
    lc_profile profile = g_array_index(to_ask, lc_profile, i);
    int library = lc_library(&profile);
    if (!(libraries >> library & 1))
      continue;
    const lc_profile *searched = stand_in_for(asked, &profile);
    if (!searched) {
      lc_search *search = search_for(searches, &profile, library);
      if (searches->awake && searches->awake != search)
        lc_graph_release_engines(searches->awake->graph);
      searches->awake = search;
      searches->program->notes = &search->notes;
      const lc_node *root = lc_graph_step(search->graph, (lc_history){0}, (lc_step){0}, false);
      bool is_valid = !root || root->result.end != LC_END_INVALID;
      any_valid |= is_valid;
      if (!is_valid && !invalid)
        invalid = root->result.reason;
      bool is_settled = is_valid && !ask(search, data);
      g_clear_pointer(&search->waypoint, lc_waypoint_free);
      if (is_settled)
        break;
      searched = lc_graph_profile(search->graph);
      g_ptr_array_add(asked, (void *)searched);
    }
    add_other_sides(to_ask, profile, searched);
  }
  return any_valid ? NULL : invalid;
}

bool lc_searches_speak_for(const lc_searches *searches, const lc_release *other) {
  if (searches->is_any || strcmp(other->node, "any") == 0)
    return false;
  const lc_profile *ours = &searches->given;
  lc_profile theirs = lc_profile_of(other);
  if (lc_profile_witnesses(ours) != lc_profile_witnesses(&theirs))
    return false;
  for (guint i = 0; i < searches->made->len; i++) {
    const lc_profile *searched = lc_graph_profile(((lc_search *)searches->made->pdata[i])->graph);
    for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++)
      if (searched->asked[which] &&
          (ours->on[which] != theirs.on[which] || ours->unknown[which] != theirs.unknown[which]))
        return false;
  }
  return true;
}

lc_notes lc_searches_notes(const lc_searches *searches, GHashTable *apis) {
  lc_notes all = {.apis = apis};
  for (guint i = 0; i < searches->made->len; i++) {
    const lc_notes *own = &((const lc_search *)searches->made->pdata[i])->notes;
    all.caveat = own->caveat ? own->caveat : all.caveat;
    all.deviation = own->deviation ? own->deviation : all.deviation;
    GHashTableIter each;
    g_hash_table_iter_init(&each, own->apis);
    for (void *api = NULL; apis && g_hash_table_iter_next(&each, &api, NULL);)
      g_hash_table_add(apis, api);
  }
  return all;
}

long lc_searches_steps(const lc_searches *searches) {
  long steps = 0;
  for (guint i = 0; i < searches->made->len; i++)
    steps += ((const lc_search *)searches->made->pdata[i])->steps;
  return steps;
}
