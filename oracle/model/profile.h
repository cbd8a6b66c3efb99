/* A profile says which side of each switch in switches.def a release is on. */
#ifndef LOOPCHECK_MODEL_PROFILE_H
#define LOOPCHECK_MODEL_PROFILE_H

#include "../oracle.h"
#include "version.h"

#include <glib.h>

typedef enum {
#define SWITCH(name, subject, on, unknown, meaning) LC_##name,
#include "switches.def"
#undef SWITCH
  LC_SWITCH_COUNT,
} lc_switch;

typedef struct {
  bool on[LC_SWITCH_COUNT];
  bool unknown[LC_SWITCH_COUNT]; /* Either side is allowed. */
  bool asked[LC_SWITCH_COUNT];   /* Something has depended on it. */
} lc_profile;

static inline bool lc_has(lc_profile *profile, lc_switch which) {
  profile->asked[which] = true;
  return profile->on[which];
}

lc_profile lc_profile_of(const lc_release *release);

/* Node's libraries are numbered from the oldest. The first switches say which one is in use. */
enum { LC_LIBRARY_COUNT = LC_library_26 + 2 };

int lc_library(lc_profile *profile);

/* The release from which a library was taken. */
const char *lc_pinned_version(int library);

/* Settles a profile on one library. */
void lc_profile_choose_library(lc_profile *profile, int library);

/* The libraries, as bits, that a release may run on, and those that it may follow in part. */
unsigned lc_profile_neighbours(const lc_profile *profile);
unsigned lc_profile_witnesses(const lc_profile *profile);

/* The switch with this name, or LC_SWITCH_COUNT. */
lc_switch lc_switch_named(const char *name);

/* Whether `other` gives the same answer to all that has been asked of `profile`. */
bool lc_profile_stands_for(const lc_profile *profile, const lc_profile *other);

/* Appends, as lc_version, each version of Node at which a switch may change. */
void lc_profile_add_boundaries(GArray *versions);

#endif
