#include "findings.h"

#include <string.h>

static guint hash_outcome(const void *key) {
  const lc_outcome *outcome = key;
  g_autoptr(GBytes) output = g_bytes_new_static(outcome->output, outcome->length);
  return g_bytes_hash(output) + (guint)outcome->exit_code;
}

int lc_compare_results(const lc_outcome *a, const lc_outcome *b) {
  int order = memcmp(a->output, b->output, MIN(a->length, b->length));
  if (order == 0)
    order = (a->length > b->length) - (a->length < b->length);
  return order != 0 ? order : a->exit_code - b->exit_code;
}

static gboolean equal_outcomes(const void *a, const void *b) {
  return lc_compare_results(a, b) == 0;
}

static void free_finding(void *data) {
  lc_finding *found = data;
  g_free((char *)found->outcome.output);
  g_ptr_array_unref(found->ends);
  g_ptr_array_unref(found->junctions);
  g_free(found);
}

GHashTable *lc_findings_new(void) {
  return g_hash_table_new_full(hash_outcome, equal_outcomes, free_finding, NULL);
}

lc_finding *lc_findings_look_up(GHashTable *findings, const lc_node *last, const GString *output) {
  lc_outcome key = {output->str, output->len, last->result.exit_code, .calm = false};
  return g_hash_table_lookup(findings, &key);
}

lc_finding *lc_findings_add(GHashTable *findings, const lc_node *last, const GString *output) {
  lc_finding *found = g_new(lc_finding, 1);
  *found = (lc_finding){{g_memdup2(output->str, output->len + 1), output->len,
                         last->result.exit_code, .duration_ms = INT32_MAX},
                        g_ptr_array_new(),
                        .junctions = g_ptr_array_new()};
  g_hash_table_add(findings, found);
  return found;
}
