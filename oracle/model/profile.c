#include "profile.h"

#include "pinned.h"

#include <glib.h>
#include <string.h>

typedef enum { NODE, LIBUV } subject;

static const struct {
  const char *name;
  subject subject;
  const char *on;
  const char *unknown;
} switches[] = {
#define SWITCH(name, subject, on, unknown, meaning) {#name, subject, on, unknown},
#include "switches.def"
#undef SWITCH
};

/* One range of the table. */
typedef struct {
  lc_switch which;
  bool is_unknown;
  lc_span span;
} entry;

static void add_entries(GArray *entries, entry common, const char *ranges) {
  for (const char *rest = ranges; *rest; rest += *rest == ' ') {
    rest = lc_range_read(rest, &common.span);
    if (!rest || (*rest != ' ' && *rest != '\0'))
      g_error("switches.def: %s has a bad range in %s", switches[common.which].name, ranges);
    g_array_append_val(entries, common);
  }
}

static void *parse_table(void *unused G_GNUC_UNUSED) {
  GArray *entries = g_array_sized_new(FALSE, FALSE, sizeof(entry), 4 * LC_SWITCH_COUNT);
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++) {
    add_entries(entries, (entry){.which = which, .is_unknown = false}, switches[which].on);
    add_entries(entries, (entry){.which = which, .is_unknown = true}, switches[which].unknown);
  }
  return entries;
}

static const GArray *table(void) {
  static GOnce once = G_ONCE_INIT;
  return g_once(&once, parse_table, NULL);
}

lc_profile lc_profile_of(const lc_release *release) {
  lc_span versions[] = {[NODE] = {0}, [LIBUV] = {0}};
  lc_version_parse(release->node, &versions[NODE]);
  lc_version_parse(release->libuv, &versions[LIBUV]);
  lc_profile profile = {0};
  const GArray *entries = table();
  for (guint i = 0; i < entries->len; i++) {
    const entry *range = &g_array_index(entries, entry, i);
    lc_version version = versions[switches[range->which].subject].first;
    if (range->span.first <= version && version < range->span.end) {
      profile.on[range->which] = !range->is_unknown;
      profile.unknown[range->which] = range->is_unknown;
    }
  }
  return profile;
}

int lc_library(lc_profile *profile) {
  int library = 0;
  for (lc_switch which = 0; which < LC_LIBRARY_COUNT - 1; which++)
    library += lc_has(profile, which);
  return library;
}

const char *lc_pinned_version(int library) {
  static const char *const pinned[LC_LIBRARY_COUNT] = {LC_NODE_18, LC_NODE_20, LC_NODE_22,
                                                       LC_NODE_24, LC_NODE_26};
  return pinned[library];
}

void lc_profile_choose_library(lc_profile *profile, int library) {
  for (lc_switch which = 0; which < LC_LIBRARY_COUNT - 1; which++) {
    profile->on[which] = (int)which < library;
    profile->unknown[which] = false;
  }
}

unsigned lc_profile_neighbours(const lc_profile *profile) {
  int older = 0;
  while (older < LC_LIBRARY_COUNT - 1 && profile->on[older])
    older++;
  return (older < LC_LIBRARY_COUNT - 1 && profile->unknown[older] ? 3U : 1U) << older;
}

unsigned lc_profile_witnesses(const lc_profile *profile) {
  const bool *on = profile->on;
  return on[LC_may_follow_18] | on[LC_may_follow_20] << 1 | on[LC_may_follow_22] << 2 |
         on[LC_may_follow_26] << 4;
}

lc_switch lc_switch_named(const char *name) {
  lc_switch which = 0;
  while (which < LC_SWITCH_COUNT && strcmp(switches[which].name, name) != 0)
    which++;
  return which;
}

bool lc_profile_stands_for(const lc_profile *profile, const lc_profile *other) {
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++)
    if (profile->asked[which] && profile->on[which] != other->on[which])
      return false;
  return true;
}

void lc_profile_add_boundaries(GArray *versions) {
  const GArray *entries = table();
  for (guint i = 0; i < entries->len; i++) {
    const entry *range = &g_array_index(entries, entry, i);
    if (switches[range->which].subject == NODE) {
      g_array_append_val(versions, range->span.first);
      g_array_append_val(versions, range->span.end);
    }
  }
}
