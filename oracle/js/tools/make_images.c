/* A build tool: boots engines, and writes their heaps as the file of image/format.h.
 * Usage: make_images FILE          Writes the file.
 *        make_images FILE --check  Boots them again at another address, and fails unless loading
 *                                  each image there gives the same bytes.
 * The check is a process of its own, so that the code, the stack and malloc's blocks move too. */
#include "../image/anchors.h"
#include "../image/image.h"
#include "../image/rehash.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

/* Linux and the sanitizers put nothing near these. Neither half of either is a likely number. */
#define HOME (UINT64_C(0x2a9c8d200000) - LC_COLD_BYTES) /* The hot part begins a huge page. */
#define ELSEWHERE UINT64_C(0x31b7a6543000)

/* Mapping an extent costs about as much as touching a page. Sharing fewer pages is not worth it. */
enum { FEWEST_SHARED_PAGES = 64, MOST_IMAGES = 48 };

/* Two changes that are closer than this go into one patch. */
enum { PATCH_GAP_WORDS = 3 };

static _Noreturn void fail(const char *message) {
  g_printerr("make_images: %s\n", message);
  _Exit(EXIT_FAILURE);
}

const lc_image_file *lc_embedded_images(void) {
  return NULL;
}

/* The linker sends two functions here that would leave accidents in the heap: QuickJS seeds
 * Math.random() from the clock, and a released block may hold addresses of the stack. */
int fixed_time(struct timeval *time, void *zone) __asm__("__wrap_gettimeofday");
void real_release(lc_heap *heap, void *block) __asm__("__real_lc_heap_release");
void wipe_and_release(lc_heap *heap, void *block) __asm__("__wrap_lc_heap_release");

int fixed_time(struct timeval *time, void *zone G_GNUC_UNUSED) {
  *time = (struct timeval){0};
  return 0;
}

void wipe_and_release(lc_heap *heap, void *block) {
  real_release(heap, memset(block, 0, lc_heap_block_size(block)));
}

/* Booting */

static size_t whole_pages(size_t bytes) {
  return (bytes + LC_IMAGE_PAGE - 1) / LC_IMAGE_PAGE * LC_IMAGE_PAGE;
}

static lc_engine *new_engine(uint64_t address) {
  static lc_program program = {.limits.memory_mib = 1, .deadline = INFINITY};
  static lc_profile profile;
  program.apis = g_hash_table_new(NULL, NULL);
  program.texts = g_string_chunk_new(1024);
  lc_engine *engine = lc_engine_new(&program, &profile, 0);
  if (!engine || !(engine->heap = lc_image_reserve(address, lc_engine_heap_limit(&program))))
    fail("there is no address space for a heap");
  return engine;
}

static void advance(lc_engine *engine, lc_boot_stage from, lc_boot_stage to) {
  lc_engine_errors_watch(engine);
  if (setjmp(engine->stop) != 0)
    fail(engine->result.reason ? engine->result.reason : "booting ended the run");
  lc_engine_boot(engine, from, to);
  lc_engine_errors_watch(NULL);
  if (engine->effects->len || engine->output->len || engine->result.questions ||
      g_hash_table_size(engine->program->apis) || engine->run->varied || engine->run->doubt)
    fail("booting did something that an image cannot repeat");
  if (lc_heap_used(engine->heap) > LC_BOOT_BYTES)
    fail("the booted heap has outgrown LC_BOOT_BYTES");
  lc_rehash(engine->run->runtime);
}

/* Every image continues from one created engine, so they differ only where booting wrote. */
static void boot(lc_engine *engine, lc_profile profile, lc_boot_stage stage) {
  static void *created;
  memset(profile.asked, 0, sizeof profile.asked);
  *engine->profile = profile;
  if (!created) {
    advance(engine, LC_ENGINE_EMPTY, LC_ENGINE_CREATED);
    created = g_memdup2(engine->heap, LC_BOOT_BYTES);
  }
  memcpy(engine->heap, created, LC_BOOT_BYTES);
  advance(engine, LC_ENGINE_CREATED, stage);
}

/* Writing */

static uint32_t append(GByteArray *file, const void *bytes, size_t length, size_t alignment) {
  while (file->len % alignment != 0)
    g_byte_array_append(file, (const guint8 *)"", 1);
  g_byte_array_append(file, bytes, (guint)length);
  return file->len - (uint32_t)length;
}

/* Turns each pointer into an anchor into a distance from it, and lists those words. */
static GArray *take_relocations(const lc_engine *engine, uint64_t *words, size_t count) {
  GArray *relocations = g_array_new(FALSE, FALSE, sizeof(lc_relocation));
  for (uint32_t i = 0; i < count; i++) {
    /* Most words are no address at all, or one within the heap. */
    if (words[i] >> 32 == 0 || words[i] >> 48 != 0 ||
        words[i] - (uintptr_t)engine->heap <= LC_BOOT_BYTES)
      continue;
    lc_anchor anchor;
    uint32_t number = 0;
    while ((anchor = lc_anchor_of(engine, number)).start &&
           (words[i] < anchor.start || words[i] >= anchor.end))
      number++;
    Dl_info found;
    if (anchor.start) {
      words[i] -= anchor.start;
      g_array_append_val(relocations, ((lc_relocation){i, number}));
    } else if (dladdr((void *)(uintptr_t)words[i], &found)) {
      fail(g_strdup_printf("the heap points to %s+%#tx (%s), for which anchors.c has no anchor",
                           found.dli_fname, (char *)(uintptr_t)words[i] - (char *)found.dli_fbase,
                           found.dli_sname ? found.dli_sname : "no symbol"));
    }
  }
  return relocations;
}

/* How many bytes from `start` on the file already holds in the same place of an earlier image. */
static lc_extent find_shared(const GByteArray *file, const GArray *stored, const char *heap,
                             uint32_t start, uint32_t size) {
  lc_extent best = {start, 0, 0};
  for (guint i = 0; i < stored->len; i++) {
    const lc_extent *old = &g_array_index(stored, lc_extent, i);
    if (start < old->start)
      continue;
    lc_extent shared = {start, 0, old->bytes_at + start - old->start};
    while (start + shared.length < MIN(size, old->start + old->length) &&
           memcmp(heap + start + shared.length, file->data + shared.bytes_at + shared.length,
                  LC_IMAGE_PAGE) == 0)
      shared.length += LC_IMAGE_PAGE;
    if (shared.length > best.length)
      best = shared;
  }
  return best;
}

/* Appends the pages that the file lacks, notes them in `stored`, and returns the heap's extents. */
static GArray *store_pages(GByteArray *file, GArray *stored, const char *heap, uint32_t size) {
  GArray *extents = g_array_new(FALSE, FALSE, sizeof(lc_extent));
  for (uint32_t start = 0; start < size;) {
    lc_extent shared = {start, 0, 0};
    while (shared.start < size &&
           (shared = find_shared(file, stored, heap, shared.start, size)).length <
               FEWEST_SHARED_PAGES * LC_IMAGE_PAGE)
      shared = (lc_extent){shared.start + LC_IMAGE_PAGE, 0, 0};
    if (shared.start > start) {
      uint32_t length = shared.start - start;
      lc_extent own = {start, length, append(file, heap + start, length, LC_IMAGE_PAGE)};
      g_array_append_val(extents, own);
      g_array_append_val(stored, own);
    }
    if (shared.length > 0)
      g_array_append_val(extents, shared);
    start = shared.start + shared.length;
  }
  return extents;
}

static lc_image_file *header_of(const GByteArray *file) {
  return (lc_image_file *)(void *)file->data;
}

/* The extents of the first image, whose heap is `base`, and then the words that differ from it. */
static GArray *store_patches(GByteArray *file, const uint64_t *base, const uint64_t *words,
                             uint32_t count) {
  const lc_image *first = &header_of(file)->images[0];
  GArray *extents = g_array_new(FALSE, FALSE, sizeof(lc_extent));
  g_array_append_vals(extents, file->data + first->extents_at, first->extent_count);
  uint32_t base_count = first->used / sizeof *words;
  for (uint32_t start = 0; start < count; start++) {
    if (start < base_count && words[start] == base[start])
      continue;
    uint32_t end = start + 1;
    for (uint32_t i = end; i < MIN(count, end + PATCH_GAP_WORDS); i++)
      if (i >= base_count || words[i] != base[i])
        end = i + 1;
    uint32_t length = (end - start) * sizeof *words;
    lc_extent patch = {start * sizeof *words, length, append(file, words + start, length, 8)};
    g_array_append_val(extents, patch);
    start = end;
  }
  return extents;
}

/* Whole pages load faster, and patches take far less room. */
typedef enum { AS_PAGES, AS_PATCHES } storage;

static void add_image(GByteArray *file, lc_engine *engine, lc_boot_stage stage, storage how) {
  static GArray *stored;
  static uint64_t *base;
  size_t used = lc_heap_used(engine->heap);
  g_autofree void *heap = g_memdup2(engine->heap, whole_pages(used));
  g_autoptr(GArray) relocations = take_relocations(engine, heap, used / sizeof(uint64_t));
  if (!base) {
    stored = g_array_new(FALSE, FALSE, sizeof(lc_extent));
    base = g_memdup2(heap, used);
  }
  g_autoptr(GArray) extents = how == AS_PAGES
                                  ? store_pages(file, stored, heap, (uint32_t)whole_pages(used))
                                  : store_patches(file, base, heap, used / sizeof(uint64_t));
  uint32_t extents_at = append(file, extents->data, extents->len * sizeof(lc_extent), 8);
  uint32_t relocations_at =
      append(file, relocations->data, relocations->len * sizeof(lc_relocation), 8);
  if (header_of(file)->count == MOST_IMAGES)
    fail("the releases need more than MOST_IMAGES images");
  /* One member at a time, so that the padding stays zero. */
  lc_image *image = &header_of(file)->images[header_of(file)->count++];
  image->stage = stage;
  image->profile = *engine->profile;
  image->used = (uint32_t)used;
  image->run_state = (uint32_t)((char *)engine->run - (char *)engine->heap);
  image->extents_at = extents_at;
  image->extent_count = extents->len;
  image->relocations_at = relocations_at;
  image->relocation_count = relocations->len;
}

static void write_images(const char *path) {
  lc_engine *engine = new_engine(HOME);
  size_t header_bytes = sizeof(lc_image_file) + MOST_IMAGES * sizeof(lc_image);
  GByteArray *file = g_byte_array_set_size(g_byte_array_new(), (guint)header_bytes);
  memset(file->data, 0, header_bytes);
  header_of(file)->home = (uintptr_t)engine->heap;
  boot(engine, (lc_profile){0}, LC_ENGINE_CREATED);
  add_image(file, engine, LC_ENGINE_CREATED, AS_PAGES);

  size_t count = 0;
  const lc_release *releases = lc_releases(&count);
  while (count-- > 0) {
    lc_profile profile = lc_profile_of(&releases[count]);
    if (lc_image_find(header_of(file), &profile, LC_ENGINE_BOOTED))
      continue;
    boot(engine, profile, LC_ENGINE_BOOTED);
    /* On those releases lib/internal/warm-up.js has changed most pages anyway. */
    add_image(file, engine, LC_ENGINE_BOOTED,
              profile.on[LC_has_newer_members] ? AS_PAGES : AS_PATCHES);
  }

  header_of(file)->size = file->len;

  GError *error = NULL;
  if (!g_file_set_contents_full(path, (const char *)file->data, file->len, 0, 0666, &error))
    fail(error->message);
}

/* Checking */

static void check_image(const lc_image_file *file, const lc_image *image, lc_engine *engine) {
  boot(engine, image->profile, image->stage);
  g_autofree uint64_t *booted = g_memdup2(engine->heap, image->used);
  lc_image_load(file, image, engine);
  const uint64_t *loaded = (const uint64_t *)engine->heap;
  for (size_t i = 0; i < image->used / sizeof *loaded; i++)
    if (loaded[i] != booted[i])
      fail(g_strdup_printf("at offset %#zx an image gives %#" G_GINT64_MODIFIER
                           "x, and booting gives %#" G_GINT64_MODIFIER "x",
                           i * sizeof *loaded, loaded[i], booted[i]));
}

static void check_images(const char *path) {
  GError *error = NULL;
  GMappedFile *mapped = g_mapped_file_new(path, FALSE, &error);
  if (!mapped)
    fail(error->message);
  const lc_image_file *file = (const void *)g_mapped_file_get_contents(mapped);
  lc_engine *engine = new_engine(ELSEWHERE);
  for (uint32_t i = 0; i < file->count; i++)
    check_image(file, &file->images[i], engine);
}

int main(int argc, char **argv) {
  if (argc == 2)
    write_images(argv[1]);
  else if (argc == 3 && strcmp(argv[2], "--check") == 0)
    check_images(argv[1]);
  else
    fail("usage: make_images FILE [--check]");
  _Exit(EXIT_SUCCESS); /* Nothing is freed, and a leak checker need not say so. */
}
