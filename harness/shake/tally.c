#include "harness/shake/tally.h"

#include "harness/support/text.h"
#include "runner/fields.h"

void describe_shaking(GString *out, const json_t *report) {
  size_t runs = 0;
  size_t allowed = 0;
  size_t seen = 0;
  size_t not_loaded = 0;
  size_t index;
  const json_t *entry;
  json_array_foreach(json_object_get(report, "cases"), index, entry) {
    const json_t *shake = json_object_get(entry, "shake");
    const json_t *outcomes = json_object_get(entry, "allowed_any_lag");
    runs += field_int(shake, "runs");
    not_loaded += shake && !field_flag(shake, "loaded");
    allowed += json_array_size(outcomes);
    for (size_t i = 0; i < json_array_size(outcomes); i++)
      seen += field_flag(json_array_get(outcomes, i), "seen");
  }
  if (runs > 0)
    g_string_append_printf(out, "Seen: %zu of %zu allowed outcome%s, in %zu run%s\n", seen, allowed,
                           plural(allowed), runs, plural(runs));
  if (not_loaded > 0)
    g_string_append_printf(out,
                           "The shaker did not load, so %zu case%s ran unshaken. It needs a "
                           "runtime that is linked dynamically with glibc and keeps LD_PRELOAD.\n",
                           not_loaded, plural(not_loaded));
}
