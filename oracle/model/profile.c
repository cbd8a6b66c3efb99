#include "profile.h"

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

/* Copies the next of some ranges that spaces separate, and moves past it. */
static bool next_range(const char **ranges, char range[2 * LC_VERSION_SIZE]) {
  size_t length = strcspn(*ranges, " ");
  g_strlcpy(range, *ranges, MIN(length + 1, 2 * LC_VERSION_SIZE));
  *ranges += length + ((*ranges)[length] == ' ');
  return length > 0;
}

static bool within_any(const char *version, const char *ranges) {
  char range[2 * LC_VERSION_SIZE];
  while (next_range(&ranges, range)) {
    int within = lc_version_within(version, range);
    g_assert_cmpint(within, >=, 0);
    if (within)
      return true;
  }
  return false;
}

lc_profile lc_profile_of(const lc_release *release) {
  lc_profile profile = {0};
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++) {
    const char *version = switches[which].subject == NODE ? release->node : release->libuv;
    profile.unknown[which] = within_any(version, switches[which].unknown);
    profile.on[which] = !profile.unknown[which] && within_any(version, switches[which].on);
  }
  return profile;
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

void lc_profile_each_range(void (*visit)(const char *range, void *data), void *data) {
  char range[2 * LC_VERSION_SIZE];
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++) {
    const char *lists[] = {switches[which].on, switches[which].unknown};
    for (size_t i = 0; switches[which].subject == NODE && i < G_N_ELEMENTS(lists); i++)
      while (next_range(&lists[i], range))
        visit(range, data);
  }
}
