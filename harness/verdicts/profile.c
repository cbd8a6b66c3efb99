#include "harness/verdicts/profile.h"

#include <string.h>

#include "runner/error.h"
#include "runner/fields.h"

#define PROBE_TIMEOUT_SECONDS 10

static bool parse(const char *node, const char *libuv, lc_release *release, GError **error) {
  const char *problem = lc_release_parse(node, libuv, release);
  if (!problem)
    return true;
  return fail(error, "no profile for Node '%s'%s%s%s: %s", node ? node : "LTS",
              libuv ? " with libuv '" : "", libuv ? libuv : "", libuv ? "'" : "", problem);
}

/* Drops a suffix such as "-nightly20260101" or "-dev". */
static char *numbers_of(const char *version) {
  return version ? g_strndup(version, strspn(version, G_CSET_DIGITS ".")) : NULL;
}

bool profile_for_runtime(ProfileChoice choice, const Runtime *runtime, lc_release *release,
                         GError **error) {
  if (choice.node)
    return parse(choice.node, choice.libuv, release, error);
  g_autofree char *node = numbers_of(runtime->node_version);
  if (!node || !*node)
    return parse("any", choice.libuv, release, error);
  g_autofree char *libuv = runtime->is_node ? numbers_of(runtime->libuv_version) : NULL;
  if (!runtime->is_node)
    node[strcspn(node, ".")] = '\0';
  return parse(node, choice.libuv ? choice.libuv : libuv, release, error);
}

bool profile_for_output(ProfileChoice choice, lc_release *release, GError **error) {
  g_autoptr(Runtime) runtime = choice.node ? NULL : runtime_new("node", NULL);
  if (runtime && runtime_probe(runtime, NULL, false, PROBE_TIMEOUT_SECONDS, NULL) &&
      runtime->node_version)
    return profile_for_runtime(choice, runtime, release, error);
  return profile_for_listing(choice, release, error);
}

bool profile_for_listing(ProfileChoice choice, lc_release *release, GError **error) {
  g_autofree char *version = choice.node ? NULL : node_version_on_path();
  g_autofree char *numbers = numbers_of(version);
  return parse(choice.node ? choice.node : numbers, choice.libuv, release, error);
}

json_t *profile_to_json(const lc_release *release) {
  return json_pack("{ss ss so*}", "node", release->node, "libuv", release->libuv,
                   "newer_than_known", release->newer_than_known ? json_true() : NULL);
}

void spans_add(json_t *spans, const char *from, const char *before) {
  json_t *span = json_array_get(spans, json_array_size(spans) - 1);
  if (!field_is(span, "before", from)) {
    span = json_pack("{ss}", "from", from);
    json_array_append_new(spans, span);
  }
  if (before)
    json_object_set_new(span, "before", json_string(before));
  else
    json_object_del(span, "before");
}
