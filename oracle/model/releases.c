/* The releases of Node that the oracle knows, and the libuv that each bundles. */
#include "../oracle.h"
#include "profile.h"
#include "version.h"

#include <glib.h>
#include <string.h>

typedef struct {
  const char *first;
  const char *last;
  const char *libuv;
} bundle;

static const bundle bundles[] = {
#define BUNDLE(first, last, libuv) {first, last, libuv},
#include "bundles.def"
#undef BUNDLE
};

static const char newest_long_term[] = "26";

static lc_version number(const char *text) {
  lc_span span;
  bool is_valid = lc_version_parse(text, &span);
  g_assert_true(is_valid);
  return span.first;
}

static lc_version newest_known(void) {
  return number(bundles[G_N_ELEMENTS(bundles) - 1].last);
}

/* The last row that begins before `end`. */
static const bundle *bundle_before(lc_version end) {
  const bundle *row = &bundles[G_N_ELEMENTS(bundles) - 1];
  while (row > bundles && number(row->first) >= end)
    row--;
  return row;
}

static lc_release release_of(lc_version version) {
  lc_release release = {.newer_than_known = version > newest_known()};
  lc_version_format(version, release.node);
  g_strlcpy(release.libuv, bundle_before(version + 1)->libuv, sizeof release.libuv);
  return release;
}

/* A major whose newest releases lie beyond its pinned one stands for that, which is exact. */
static void prefer_pinned(lc_span span, lc_release *release) {
  lc_profile profile = lc_profile_of(release);
  unsigned libraries = lc_profile_neighbours(&profile);
  lc_version pinned = number(lc_pinned_version(__builtin_ctz(libraries)));
  if (libraries & (libraries - 1) && span.first <= pinned && pinned < span.end)
    *release = release_of(pinned);
}

const char *lc_release_parse(const char *node, const char *libuv, lc_release *release) {
  lc_span span;
  if (node && g_ascii_strcasecmp(node, "any") == 0) {
    *release = (lc_release){"any", "any", false};
  } else if (!lc_version_parse(node ? node : newest_long_term, &span)) {
    return "a Node version looks like 22, 20.2.0 or any";
  } else if (span.first < number(bundles[0].first)) {
    return "the oldest Node that loopcheck knows is 10";
  } else {
    lc_version last = number(bundle_before(span.end)->last);
    *release = release_of(last >= span.first && last < span.end ? last : span.first);
    prefer_pinned(span, release);
  }
  if (!libuv || (strcmp(libuv, "any") == 0 && strcmp(release->node, "any") == 0))
    return NULL;
  if (!lc_version_parse(libuv, &span))
    return "a libuv version looks like 1.51.0";
  lc_version_format(span.first, release->libuv);
  return NULL;
}

bool lc_release_may_use_io_uring(const lc_release *release) {
  lc_profile profile = lc_profile_of(release);
  return profile.on[LC_files_may_use_ring] && profile.on[LC_ring_is_default];
}

static int compare_versions(const void *a, const void *b) {
  lc_version x = *(const lc_version *)a;
  lc_version y = *(const lc_version *)b;
  return (x > y) - (x < y);
}

/* Whether a version lies between the last release of one major and the first of the next. */
static bool is_unreleased(lc_version version) {
  return version < number(bundles[0].first) || version > newest_known() ||
         version > number(bundle_before(version + 1)->last);
}

static void *list_releases(void *unused G_GNUC_UNUSED) {
  g_autoptr(GArray) versions = g_array_new(FALSE, FALSE, sizeof(lc_version));
  for (size_t i = 0; i < G_N_ELEMENTS(bundles); i++)
    g_array_append_vals(versions, &(lc_version){number(bundles[i].first)}, 1);
  lc_profile_add_boundaries(versions);
  g_array_sort(versions, compare_versions);

  GArray *releases = g_array_new(FALSE, FALSE, sizeof(lc_release));
  lc_profile previous = {0};
  for (guint i = 0; i < versions->len; i++) {
    lc_version version = g_array_index(versions, lc_version, i);
    if (is_unreleased(version))
      continue;
    lc_release release = release_of(version);
    lc_profile profile = lc_profile_of(&release);
    if (memcmp(&profile, &previous, sizeof profile) != 0)
      g_array_append_val(releases, release);
    previous = profile;
  }
  return releases;
}

const lc_release *lc_releases(size_t *count) {
  static GOnce once = G_ONCE_INIT;
  const GArray *releases = g_once(&once, list_releases, NULL);
  *count = releases->len;
  return (const lc_release *)(void *)releases->data;
}
