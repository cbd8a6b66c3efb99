#include "keys.h"

#include "judge.h"

const char *lc_keys_doubt(lc_search *search, const lc_target *target) {
  if (!search->program->skipped_keys)
    return NULL;
  lc_graph_release_engines(search->graph); /* Each reserves all the memory that it may use. */
  lc_search *second = lc_search_again(search);
  second->program->rewrites_keys = true;
  lc_target scratch = lc_target_like(target);
  scratch.took_ms = INT32_MAX;
  lc_witness witness = {0};
  lc_judgement exact = lc_judge(second, &scratch, 0, &witness);
  lc_target_clear(&scratch);
  lc_search_free_again(second);
  if (exact.answer == LC_ALLOWED)
    return "V8 and the oracle's engine differ on an object as a key";
  return exact.answer == LC_UNDECIDED ? exact.reason : NULL;
}
