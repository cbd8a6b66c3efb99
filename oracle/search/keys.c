#include "keys.h"

#include "verdict.h"

const char *lc_keys_doubt(lc_search *search, const lc_target *target) {
  if (!search->program->skipped_keys)
    return NULL;
  lc_trie_rest(search->trie); /* Each engine reserves all the memory that it may use. */
  lc_program program = *search->program;
  program.rewrites_keys = true;
  lc_search again = {&program, lc_trie_new(&program, lc_trie_profile(search->trie), search->plain),
                     .plain = search->plain};
  lc_target scratch;
  lc_target_init(&scratch, target->text, target->length, target->exit_code);
  lc_witness witness = {0};
  lc_judgement exact = lc_verdict(&again, &scratch, 0, &witness);
  lc_target_clear(&scratch);
  lc_trie_free(again.trie);
  if (exact.answer == LC_ALLOWED)
    return "V8 and the oracle's engine differ on an object as a key";
  return exact.answer == LC_UNDECIDED ? exact.reason : NULL;
}
