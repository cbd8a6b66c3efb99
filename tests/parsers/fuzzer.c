/* libFuzzer's entry points. docs/limits.md has the commands. */
#include <glib.h>
#include <jansson.h>
#include <stdint.h>
#include <string.h>

#include "tests/parsers/parsers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

static const char odd_values[] = "[null, true, 0, -1, 2147483648, 9007199254740993, 1e308, 0.5, "
                                 "\"\", \"a\\u0000b\", \"\\u001b<&\\n\", [], {}, [[]], [{}]]";

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  feed_parsers((const char *)data, size);
  return 0;
}

/* Appends {parent, key or index, value} for all that is inside a value. */
static void list_places(json_t *parent, json_t *places) {
  const char *key;
  size_t index;
  json_t *value;
  json_object_foreach(parent, key, value) {
    json_array_append_new(places, json_pack("[O s O]", parent, key, value));
    list_places(value, places);
  }
  json_array_foreach(parent, index, value) {
    json_array_append_new(places, json_pack("[O i O]", parent, (int)index, value));
    list_places(value, places);
  }
}

static json_t *pick(GRand *random, const json_t *array) {
  return json_array_get(array, g_rand_int_range(random, 0, (int)json_array_size(array)));
}

/* Removes one value, or replaces it with an odd one or with a copy of another. */
static void change_one(GRand *random, const json_t *places) {
  json_auto_t *odd = json_loads(odd_values, JSON_ALLOW_NUL, NULL);
  const json_t *place = pick(random, places);
  json_t *parent = json_array_get(place, 0);
  const json_t *step = json_array_get(place, 1);
  int how = g_rand_int_range(random, 0, 3);
  json_auto_t *value =
      json_deep_copy(how == 1 ? pick(random, odd) : json_array_get(pick(random, places), 2));
  if (json_is_string(step) && how == 0)
    json_object_del(parent, json_string_value(step));
  else if (json_is_string(step))
    json_object_set(parent, json_string_value(step), value);
  else if (how == 0)
    json_array_remove(parent, json_integer_value(step));
  else
    json_array_insert(parent, json_integer_value(step), value);
}

/* Changing bytes rarely leaves JSON valid, so half of the time its values are changed instead. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  g_autoptr(GRand) random = g_rand_new_with_seed(seed);
  json_auto_t *document = json_loadb((const char *)data, size, JSON_ALLOW_NUL, NULL);
  json_auto_t *places = json_array();
  list_places(document, places);
  if (json_array_size(places) == 0 || g_rand_boolean(random))
    return LLVMFuzzerMutate(data, size, max_size);
  change_one(random, places);
  size_t length = json_dumpb(document, (char *)data, max_size, JSON_COMPACT);
  return MIN(length, max_size);
}
