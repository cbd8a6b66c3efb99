/* The suite on disk and its rule catalogue. Each is looked for only when it is first needed, so
 * that a user's own program can be judged without them. */
#ifndef LOOPCHECK_HARNESS_CASES_SUITE_H
#define LOOPCHECK_HARNESS_CASES_SUITE_H

#include <glib.h>
#include <jansson.h>
#include <stdbool.h>

/* From the strongest promise to the weakest, ending in NULL. */
extern const char *const RULE_LEVELS[];

typedef struct Suite Suite;

/* `root` holds cases/ and expected/. NULL selects the suite that comes with loopcheck. */
Suite *suite_new(const char *root);
void suite_free(Suite *suite);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

/* The absolute path of something under the root. */
char *suite_path(Suite *suite, const char *relative, GError **error);

/* A path as it stands if it exists; otherwise, the case or area of that name, if there is one. */
char *suite_resolve(Suite *suite, const char *given);

/* An object from id to {id, area, level, sentence, source}, which the suite owns. */
json_t *suite_rules(Suite *suite, GError **error);

/* Whether the catalogue's text has an entry for each id. Parsing it takes longer than most
 * questions to the oracle, and this does not. A no may be wrong, as when the text is laid out
 * otherwise. */
bool suite_seems_to_list(Suite *suite, const json_t *ids);

#endif
