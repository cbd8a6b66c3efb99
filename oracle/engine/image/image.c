#include "image.h"

#include "anchors.h"
#include "own_file.h"
#include "rehash.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WRITABLE = PROT_READ | PROT_WRITE, ANONYMOUS = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE };

enum { HUGE_PAGE = 2 << 20 };

static const void *part_at(const lc_image_file *file, uint32_t offset) {
  return (const char *)file + offset;
}

static char *reserve(uint64_t hint, size_t length) {
  char *memory = mmap((void *)(uintptr_t)hint, length, WRITABLE, ANONYMOUS, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

lc_heap *lc_image_reserve(uint64_t home, size_t limit) {
  char *memory = reserve(home, limit);
  if (!memory || (uintptr_t)memory % HUGE_PAGE == 0)
    return (lc_heap *)memory;
  munmap(memory, limit);
  if (!(memory = reserve(0, limit + HUGE_PAGE)))
    return NULL;
  size_t skipped = HUGE_PAGE - (uintptr_t)memory % HUGE_PAGE;
  munmap(memory, skipped);
  munmap(memory + skipped + limit, HUGE_PAGE - skipped);
  return (lc_heap *)(memory + skipped);
}

const lc_image *lc_image_find(const lc_image_file *file, const lc_profile *profile,
                              lc_boot_stage stage) {
  for (uint32_t i = 0; file && i < file->count; i++)
    if (file->images[i].stage == stage && lc_profile_stands_for(&file->images[i].profile, profile))
      return &file->images[i];
  return NULL;
}

/* Whether a huge page's worth of the heap is in memory, from an earlier run or because Linux has
 * just granted a transparent huge page. To copy an image there costs less than a fault for each
 * page of a run. */
static bool is_resident(char *start, const char *heap) {
  madvise(start, LC_BOOT_BYTES + HUGE_PAGE - (size_t)(start - heap), MADV_HUGEPAGE);
  *(volatile char *)start = 0;
  size_t page_bytes = (size_t)sysconf(_SC_PAGESIZE);
  unsigned char is_present = 0;
  return mincore(start + HUGE_PAGE - page_bytes, page_bytes, &is_present) == 0 && is_present & 1;
}

/* Maps part of this program's own file a second time, without opening it: its path may by now name
 * another. Linux can do so since 5.13. A failed call may have unmapped the target. */
static void map_extent(char *target, const void *source, size_t length) {
  int flags = MREMAP_MAYMOVE | MREMAP_FIXED | MREMAP_DONTUNMAP;
  if (mremap((void *)source, length, length, flags, target) == target &&
      mprotect(target, length, WRITABLE) == 0)
    return;
  if (mprotect(target, length, WRITABLE) != 0 &&
      mmap(target, length, WRITABLE, ANONYMOUS | MAP_FIXED, -1, 0) != target)
    g_error("the system took back the memory of an engine");
  memcpy(target, source, length);
}

/* A word is taken for a pointer if its value lies within the room for the boot. The build fails if
 * that is wrong for any word of an image. Without a comparison, the loop can use vectors. */
static void move_pointers(uint64_t *words, size_t count, uint64_t home, uint64_t distance) {
  for (size_t i = 0; i < count; i++) {
    uint64_t is_pointer = ((words[i] - home) / LC_BOOT_BYTES - 1) >> 63;
    words[i] += distance & -is_pointer;
  }
}

/* Each piece is adjusted while it is still in the processor's cache. */
static void copy_moved(const lc_image_file *file, int own_file, const lc_extent *extent,
                       char *heap) {
  enum { PIECE_BYTES = 128 << 10 };
  for (uint32_t done = 0; done < extent->length; done += PIECE_BYTES) {
    void *target = heap + extent->start + done;
    size_t length = MIN(extent->length - done, PIECE_BYTES);
    lc_own_file_copy(own_file, target, part_at(file, extent->bytes_at + done), length);
    move_pointers(target, length / sizeof(uint64_t), file->home, (uintptr_t)heap - file->home);
  }
}

/* Copies the pages that are sure to be written: those to relocate, and the first that a program
 * allocates. A call for each run of them costs half as much as a fault for each. */
static void prefault(char *heap, const lc_image *image, const lc_relocation *relocations) {
  enum { WORDS = LC_IMAGE_PAGE / sizeof(uint64_t), FIRST_ALLOCATIONS_BYTES = 64 << 10 };
  for (uint32_t i = 0; i < image->relocation_count;) {
    size_t first = relocations[i].word / WORDS;
    size_t end = first;
    for (; i < image->relocation_count && relocations[i].word / WORDS <= end; i++)
      end = relocations[i].word / WORDS + 1;
    madvise(heap + first * LC_IMAGE_PAGE, (end - first) * LC_IMAGE_PAGE, MADV_POPULATE_WRITE);
  }
  madvise(heap + image->used - image->used % LC_IMAGE_PAGE, FIRST_ALLOCATIONS_BYTES,
          MADV_POPULATE_WRITE);
}

/* Returns how much of the heap, from its start, is better mapped than copied. */
static size_t bytes_to_map(char *heap, const lc_image *image, bool has_moved) {
  if (!has_moved)
    return is_resident(heap + LC_COLD_BYTES, heap) ? LC_COLD_BYTES : LC_BOOT_BYTES;
  if (!is_resident(heap, heap)) /* Every page will be written. */
    madvise(heap, image->used, MADV_POPULATE_WRITE);
  return 0;
}

/* If the image is not in the page cache, this has Linux read it into large folios where the file
 * system allows. Later processes copy those faster. */
static void read_ahead(const lc_image_file *file, const lc_image *image) {
  madvise((void *)file, file->size - file->size % LC_IMAGE_PAGE, MADV_HUGEPAGE);
  const lc_extent *extents = part_at(file, image->extents_at);
  for (const lc_extent *each = extents; each < extents + image->extent_count; each++)
    if (each->length >= LC_IMAGE_PAGE)
      (void)*(volatile const char *)part_at(file, each->bytes_at + each->length - 1);
}

static void place_extents(const lc_image_file *file, const lc_image *image, char *heap,
                          bool has_moved) {
  size_t map_end = bytes_to_map(heap, image, has_moved);
  bool maps_all = map_end >= image->used;
  int own_file = maps_all ? -1 : lc_own_file_open(file);
  const lc_extent *extents = part_at(file, image->extents_at);
  for (const lc_extent *each = extents; each < extents + image->extent_count; each++) {
    if (has_moved) {
      copy_moved(file, own_file, each, heap);
      continue;
    }
    char *target = heap + each->start;
    const char *source = part_at(file, each->bytes_at);
    bool is_pages = (each->start | each->length | each->bytes_at) % LC_IMAGE_PAGE == 0;
    size_t mapped =
        is_pages && each->start < map_end ? MIN(each->length, map_end - each->start) : 0;
    if (mapped > 0)
      map_extent(target, source, mapped);
    lc_own_file_copy(own_file, target + mapped, source + mapped, each->length - mapped);
  }
  if (own_file >= 0)
    close(own_file);
  if (maps_all)
    prefault(heap, image, part_at(file, image->relocations_at));
}

void lc_image_load(const lc_image_file *file, const lc_image *image, lc_engine *engine) {
  char *heap = (char *)engine->heap;
  uint64_t *words = (uint64_t *)engine->heap;
  bool has_moved = (uintptr_t)heap != file->home;
  read_ahead(file, image);
  place_extents(file, image, heap, has_moved);
  const lc_relocation *relocations = part_at(file, image->relocations_at);
  for (uint32_t i = 0; i < image->relocation_count; i++)
    words[relocations[i].word] += lc_anchor_of(engine, relocations[i].anchor).start;
  engine->run = (lc_run_state *)(void *)(heap + image->run_state);
  engine->cold_blocks =
      (lc_cold_blocks){part_at(file, image->cold_blocks_at), image->cold_block_count};
  if (has_moved)
    lc_rehash(engine->run);

  lc_heap_set_limit(engine->heap, lc_engine_heap_limit(engine->program));
  for (lc_switch which = 0; which < LC_SWITCH_COUNT; which++)
    engine->profile->asked[which] |= image->profile.asked[which];
  /* Reading has mapped megabytes of the file, which would count as this process's memory. */
  madvise((void *)file, file->size - file->size % LC_IMAGE_PAGE, MADV_DONTNEED);
}
