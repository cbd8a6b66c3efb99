/* Compares a printed object with another runtime's print of it. Layout may differ: white space
 * around punctuation, a comma after the last member, the kind of quotes and the escapes that go
 * with it, where a long string is split, quotes around a key, and the arrow of a map. Nothing else
 * may. */
#ifndef LOOPCHECK_SEARCH_LAYOUT_H
#define LOOPCHECK_SEARCH_LAYOUT_H

#include <glib.h>

/* Returns how many bytes at the start of `text` say the same as `object`, or -1. */
gssize lc_layout_match(const char *object, size_t length, const char *text, size_t available);

#endif
