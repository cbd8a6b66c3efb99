#include "engine/heap.h"

#include <criterion/criterion.h>
#include <glib.h>
#include <stdint.h>
#include <string.h>

enum { LIMIT = 8 << 20, BLOCKS = 200 };

Test(heap, blocks_are_large_enough_and_apart) {
  lc_heap *heap = lc_heap_init(g_malloc(LIMIT), LIMIT);
  g_autoptr(GRand) random = g_rand_new_with_seed(1);
  unsigned char *blocks[BLOCKS] = {0};
  for (int round = 0; round < 20 * BLOCKS; round++) {
    int slot = g_rand_int_range(random, 0, BLOCKS);
    unsigned char *old = blocks[slot];
    if (old) {
      cr_assert(old[0] == slot && old[lc_heap_block_size(old) - 1] == slot, "round %d", round);
      lc_heap_release(heap, old);
    }
    size_t size = (size_t)g_rand_int_range(random, 0, 1 << g_rand_int_range(random, 1, 16));
    blocks[slot] = lc_heap_allocate(heap, size);
    cr_assert_geq(lc_heap_block_size(blocks[slot]), size);
    memset(blocks[slot], slot, lc_heap_block_size(blocks[slot]));
  }
  g_free(heap);
}

Test(heap, refuses_past_its_limit_and_reuses_what_is_released) {
  lc_heap *heap = lc_heap_init(g_malloc(LIMIT), LIMIT);
  cr_assert_null(lc_heap_allocate(heap, SIZE_MAX));
  void *half = lc_heap_allocate(heap, LIMIT / 2);
  cr_assert_not_null(half);
  cr_assert_null(lc_heap_allocate(heap, LIMIT / 2));
  lc_heap_release(heap, half);
  cr_assert_eq(lc_heap_allocate(heap, LIMIT / 2), half);
  g_free(heap);
}

Test(heap, keeps_blocks_set_aside_apart_and_end_to_end) {
  enum { ASIDE = 4096 };
  lc_heap *heap = lc_heap_init(g_malloc(LIMIT), LIMIT);
  cr_assert_null(lc_heap_allocate_aside(heap, 1));
  lc_heap_set_aside(heap, ASIDE);
  char *ordinary = lc_heap_allocate(heap, 40);
  cr_assert_null(lc_heap_allocate_aside(heap, SIZE_MAX));

  size_t count = 0;
  for (char *block; (block = lc_heap_allocate_aside(heap, 40)); count++) {
    cr_assert_leq(block + 40, ordinary);
    lc_heap_release(heap, memset(block, 0xff, 40));
    cr_assert_gt((char *)lc_heap_allocate(heap, 40), ordinary);
  }
  cr_assert_eq(count, ASIDE / 48);

  size_t offset = lc_heap_first_block();
  for (size_t i = 0; i <= count; i++) /* The last is the unused rest. */
    offset = lc_heap_next_block(heap, offset);
  cr_assert_eq((char *)heap + offset, ordinary);
  g_free(heap);
}
