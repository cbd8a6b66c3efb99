/* Between strings and bytes, in each of the encodings that Buffer knows. */
#ifndef LOOPCHECK_BINDINGS_ENCODINGS_H
#define LOOPCHECK_BINDINGS_ENCODINGS_H

#include "../engine/host.h"

/* Numbered as in the list `encodings` of the binding string_decoder. */
typedef enum {
  LC_ASCII,
  LC_UTF8,
  LC_BASE64,
  LC_UTF16,
  LC_LATIN1,
  LC_HEX,
  LC_BASE64_URL = 7,
} lc_encoding;

typedef struct {
  uint8_t *at; /* Never NULL */
  size_t length;
} lc_memory;

/* Whether it is a typed array or a DataView. */
bool lc_is_view(JSValue value);

/* The memory of a view or an ArrayBuffer, which is empty once detached. Any other value makes the
 * run undecided. */
lc_memory lc_memory_of(JSContext *context, JSValue value);

/* What a string stands for. The bytes are in the engine's `scratch`. */
lc_memory lc_bytes_from_text(JSContext *context, JSValue string, lc_encoding encoding);

/* The reverse. It uses `scratch` too, so the bytes must lie elsewhere. */
JSValue lc_text_from_bytes(JSContext *context, lc_memory bytes, lc_encoding encoding);

/* How many of the bytes fit into `room`, if no character is to be cut. */
size_t lc_whole_characters(lc_memory bytes, size_t room, lc_encoding encoding);

bool lc_is_utf8(lc_memory bytes);

/* Ends the run as undecided. */
_Noreturn void lc_unmodelled(JSContext *context, const char *what);

#endif
