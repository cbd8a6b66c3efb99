/* A build tool: boots engines, and writes their heaps as the file of image/format.h.
 * Usage: make_images write|check FILE TRAINING OWN NODE...
 * TRAINING is the folder of the programs that placement.h runs, OWN the bytecode of the oracle's
 * files, and each NODE that of one of Node's libraries, oldest first. `check` boots again at
 * another address, and fails unless loading each image there gives the same bytes. The check is a
 * process of its own, so that the code, the stack and malloc's blocks move too. */
#include "../image/anchors.h"
#include "../image/image.h"
#include "../image/rehash.h"
#include "placement.h"
#include "training.h"

#include <dlfcn.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

/* Linux and the sanitizers put nothing near these. Neither half of either is a likely number. */
#define HOME (UINT64_C(0x2a9c8d200000) - LC_COLD_BYTES) /* The hot part begins a huge page. */
#define ELSEWHERE UINT64_C(0x31b7a6543000)

enum { MOST_IMAGES = 96 };

/* Two changes that are closer than this go into one patch. */
enum { PATCH_GAP_WORDS = 3 };

static _Noreturn void fail(const char *message) {
  g_printerr("make_images: %s\n", message);
  _Exit(EXIT_FAILURE);
}

const lc_image_file *lc_embedded_images(void) {
  return NULL;
}

/* QuickJS seeds Math.random() from the clock, so the linker sends its question here. */
int fixed_time(struct timeval *time, void *zone) __asm__("__wrap_gettimeofday");

int fixed_time(struct timeval *time, void *zone G_GNUC_UNUSED) {
  *time = (struct timeval){0};
  return 0;
}

/* Booting */

static size_t whole_pages(size_t bytes) {
  return (bytes + LC_IMAGE_PAGE - 1) / LC_IMAGE_PAGE * LC_IMAGE_PAGE;
}

static lc_engine *new_engine(uint64_t address) {
  static lc_program program = {
      .limits.memory_mib = 16, .deadline = INFINITY, .setup.pipe_bytes = 1 << 16};
  static lc_profile profile;
  static lc_notes notes;
  notes.apis = g_hash_table_new(NULL, NULL);
  program.notes = &notes;
  program.remembered = g_hash_table_new(NULL, NULL);
  program.environment = g_new0(char *, 1);
  program.texts = g_string_chunk_new(1024);
  lc_engine *engine = lc_engine_new(&program, &profile, 0);
  if (!engine || !(engine->heap = lc_image_reserve(address, lc_engine_heap_limit(&program))))
    fail("there is no address space for a heap");
  return engine;
}

static GBytes *read_bytes(const char *path) {
  GError *error = NULL;
  GMappedFile *mapped = g_mapped_file_new(path, FALSE, &error);
  if (!mapped)
    fail(error->message);
  return g_mapped_file_get_bytes(mapped);
}

/* The paths TRAINING, OWN and NODE... */
static char **paths;

static void advance(lc_engine *engine, lc_boot_stage stage) {
  lc_engine_errors_watch(engine);
  if (setjmp(engine->stop) != 0)
    fail(engine->result.reason ? engine->result.reason : "booting ended the run");
  if (stage == LC_ENGINE_STARTED)
    lc_engine_start(engine, read_bytes(paths[1]),
                    read_bytes(paths[2 + lc_library(engine->profile)]));
  else
    lc_engine_finish_boot(engine);
  lc_engine_errors_watch(NULL);
  const lc_run_state *run = engine->run;
  if (run->varied || run->doubt || run->guess)
    fail(run->doubt ? run->doubt : run->guess ? run->guess : run->varied);
  if (engine->effects->len || engine->output->len || engine->result.questions ||
      g_hash_table_size(engine->program->notes->apis) || JS_IsJobPending(run->runtime))
    fail("booting did something that an image cannot repeat");
  if (lc_heap_used(engine->heap) > LC_BOOT_BYTES)
    fail("the booted heap has outgrown LC_BOOT_BYTES");
}

static void start(lc_engine *engine, lc_pass pass) {
  memset(engine->heap, 0, LC_BOOT_BYTES);
  lc_placement_begin(pass);
  advance(engine, LC_ENGINE_STARTED);
  lc_placement_end(engine);
  for (lc_switch which = LC_LIBRARY_COUNT - 1; which < LC_SWITCH_COUNT; which++)
    if (engine->profile->asked[which])
      fail(g_strdup_printf("starting depends on row %d of switches.def, and so on the release",
                           which));
}

static void train(lc_engine *engine, const char *name, lc_fate fate) {
  engine->program->path = g_build_filename(paths[0], name, NULL);
  lc_placement_train(fate, lc_training_run, engine);
}

static void write_file(const char *path, const void *bytes, size_t length) {
  GError *error = NULL;
  if (!g_file_set_contents_full(path, bytes, (gssize)length, 0, 0666, &error))
    fail(error->message);
}

static bool is_checking;
static GArray *cold_blocks; /* Of the library that was last started */

/* Training depends a little on addresses, so the check takes its results from a file. */
static void start_in_place(lc_engine *engine) {
  lc_profile given = *engine->profile;
  g_autofree char *path = g_strconcat(paths[2 + lc_library(&given)], ".plan", NULL);
  if (is_checking) {
    lc_placement_adopt(read_bytes(path));
  } else {
    start(engine, LC_SURVEY);
    start(engine, LC_SPREAD);
    advance(engine, LC_ENGINE_BOOTED);
    train(engine, "hot.cjs", LC_HOT);
    train(engine, "hot.mjs", LC_HOT);
    train(engine, "warm.cjs", LC_WARM);
    g_autoptr(GBytes) plan = lc_placement_plan();
    write_file(path, g_bytes_get_data(plan, NULL), g_bytes_get_size(plan));
  }
  *engine->profile = given;
  start(engine, LC_PLACE);
  cold_blocks = lc_placement_cold_blocks(engine);
}

/* The images of one library continue from one start, so they differ only where booting wrote. */
static void boot(lc_engine *engine, lc_profile profile, lc_boot_stage stage) {
  static void *started;
  static lc_profile started_for;
  memset(profile.asked, 0, sizeof profile.asked);
  *engine->profile = profile;
  if (!started || !lc_profile_stands_for(&started_for, &profile)) {
    start_in_place(engine);
    g_free(started);
    started = g_memdup2(engine->heap, LC_BOOT_BYTES);
    started_for = *engine->profile;
  }
  memcpy(engine->heap, started, LC_BOOT_BYTES);
  memcpy(engine->profile->asked, started_for.asked, sizeof profile.asked);
  if (stage == LC_ENGINE_BOOTED)
    advance(engine, stage);
  lc_rehash(engine->run);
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
    int anchor = lc_anchor_at(engine, words[i]);
    Dl_info found;
    if (anchor >= 0) {
      words[i] -= lc_anchor_of(engine, (uint32_t)anchor).start;
      g_array_append_val(relocations, ((lc_relocation){i, (uint32_t)anchor}));
    } else if (dladdr((void *)(uintptr_t)words[i], &found)) {
      fail(g_strdup_printf("the heap points to %s+%#tx (%s), for which anchors.c has no anchor",
                           found.dli_fname, (char *)(uintptr_t)words[i] - (char *)found.dli_fbase,
                           found.dli_sname ? found.dli_sname : "no symbol"));
    }
  }
  return relocations;
}

static bool is_blank(const char *page) {
  return page[0] == 0 && memcmp(page, page + 1, LC_IMAGE_PAGE - 1) == 0;
}

/* Appends the pages of the heap, but for the unused room that follows its first. */
static GArray *store_pages(GByteArray *file, const char *heap, uint32_t size) {
  uint32_t cold = LC_IMAGE_PAGE;
  while (is_blank(heap + cold))
    cold += LC_IMAGE_PAGE;
  lc_extent parts[] = {{0, LC_IMAGE_PAGE, 0}, {cold, size - cold, 0}};
  for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
    parts[i].bytes_at = append(file, heap + parts[i].start, parts[i].length, LC_IMAGE_PAGE);
  return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(lc_extent)), parts, 2);
}

static lc_image_file *header_of(const GByteArray *file) {
  return (lc_image_file *)(void *)file->data;
}

/* The extents of `first`, whose heap is `base`, and then the words that differ from it. */
static GArray *store_patches(GByteArray *file, const lc_image *first, const uint64_t *base,
                             const uint64_t *words, uint32_t count) {
  GArray *extents = g_array_new(FALSE, FALSE, sizeof(lc_extent));
  g_array_append_vals(extents, file->data + first->extents_at, first->extent_count);
  uint32_t base_count = base ? first->used / sizeof *words : 0;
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

/* Whole pages load faster. Patches, to the last image of whole pages, take far less room. */
typedef enum { AS_PAGES, AS_PATCHES } storage;

static void add_image(GByteArray *file, lc_engine *engine, lc_profile profile, lc_boot_stage stage,
                      storage how) {
  static uint64_t *base;
  static lc_image base_image;
  if (lc_image_find(header_of(file), &profile, stage))
    return;
  boot(engine, profile, stage);
  size_t used = lc_heap_used(engine->heap);
  g_autofree void *heap = g_memdup2(engine->heap, whole_pages(used));
  uint32_t words = (uint32_t)(used / sizeof(uint64_t));
  g_autoptr(GArray) relocations = take_relocations(engine, heap, words);
  g_autoptr(GArray) extents = how == AS_PAGES ? store_pages(file, heap, (uint32_t)whole_pages(used))
                                              : store_patches(file, &base_image, base, heap, words);
  uint32_t extents_at = append(file, extents->data, extents->len * sizeof(lc_extent), 8);
  uint32_t relocations_at =
      append(file, relocations->data, relocations->len * sizeof(lc_relocation), 8);
  uint32_t cold_blocks_at =
      how == AS_PAGES ? append(file, cold_blocks->data, cold_blocks->len * sizeof(lc_cold_block), 8)
                      : base_image.cold_blocks_at;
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
  image->cold_blocks_at = cold_blocks_at;
  image->cold_block_count = cold_blocks->len - 1;
  if (how == AS_PAGES) {
    g_free(base);
    base = g_steal_pointer(&heap);
    base_image = *image;
  }
}

/* The pinned release, and then every other that may run on its library. */
static void add_images_of(GByteArray *file, lc_engine *engine, int library) {
  lc_release release;
  lc_release_parse(lc_pinned_version(library), NULL, &release);
  lc_profile pinned = lc_profile_of(&release);
  add_image(file, engine, pinned, LC_ENGINE_BOOTED, AS_PAGES);
  add_image(file, engine, pinned, LC_ENGINE_STARTED, AS_PATCHES);
  size_t count = 0;
  const lc_release *releases = lc_releases(&count);
  while (count-- > 0) {
    lc_profile profile = lc_profile_of(&releases[count]);
    unsigned libraries = lc_profile_neighbours(&profile) | lc_profile_witnesses(&profile);
    lc_profile_choose_library(&profile, library);
    if (libraries >> library & 1)
      add_image(file, engine, profile, LC_ENGINE_BOOTED, AS_PATCHES);
  }
}

static void write_images(const char *path) {
  lc_engine *engine = new_engine(HOME);
  size_t header_bytes = sizeof(lc_image_file) + MOST_IMAGES * sizeof(lc_image);
  GByteArray *file = g_byte_array_set_size(g_byte_array_new(), (guint)header_bytes);
  memset(file->data, 0, header_bytes);
  header_of(file)->home = (uintptr_t)engine->heap;
  for (int library = 0; library < LC_LIBRARY_COUNT; library++)
    add_images_of(file, engine, library);
  header_of(file)->size = file->len;
  write_file(path, file->data, file->len);
}

/* Checking */

static void check_image(const lc_image_file *file, const lc_image *image, lc_engine *engine) {
  boot(engine, image->profile, image->stage);
  g_autofree uint64_t *booted = g_memdup2(engine->heap, image->used);
  memset(engine->heap, 0, LC_BOOT_BYTES);
  lc_image_load(file, image, engine);
  const uint64_t *loaded = (const uint64_t *)engine->heap;
  for (size_t i = 0; i < image->used / sizeof *loaded; i++)
    if (loaded[i] != booted[i])
      fail(g_strdup_printf("at offset %#zx an image gives %#" G_GINT64_MODIFIER
                           "x, and booting gives %#" G_GINT64_MODIFIER "x",
                           i * sizeof *loaded, loaded[i], booted[i]));
}

static void check_images(const char *path) {
  const lc_image_file *file = g_bytes_get_data(read_bytes(path), NULL);
  lc_engine *engine = new_engine(ELSEWHERE);
  for (uint32_t i = 0; i < file->count; i++)
    check_image(file, &file->images[i], engine);
}

int main(int argc, char **argv) {
  if (argc != 5 + LC_LIBRARY_COUNT)
    fail("usage: make_images write|check FILE TRAINING OWN NODE...");
  paths = argv + 3;
  is_checking = strcmp(argv[1], "check") == 0;
  (is_checking ? check_images : write_images)(argv[2]);
  _Exit(EXIT_SUCCESS); /* Nothing is freed, and a leak checker need not say so. */
}
