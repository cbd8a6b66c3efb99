/* In `object[key] += 1`, V8 converts the key to read and again to write. QuickJS converts it once,
 * with an instruction that it uses for nothing else. Its compiler copies instructions from one pass
 * to the next with dbuf_put, which the build wraps, so here that one becomes a plain read. The pass
 * places its labels by the size of what it has written, so the extra byte moves no jump. */
#include "host.h"

/* From QuickJS's quickjs-opcode.h, which is not installed. */
enum { OP_DUP2 = 19, OP_GET_ARRAY_EL = 67, OP_GET_ARRAY_EL3 = 69 };

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_dbuf_put(void *buffer, const uint8_t *bytes, size_t count);
int __wrap_dbuf_put(void *buffer, const uint8_t *bytes, size_t count);

/* Its other callers write names with their final NUL, or belong to JS_WriteObject, which no engine
 * calls. */
int __wrap_dbuf_put(void *buffer, const uint8_t *bytes, size_t count) {
  static const uint8_t plain_read[] = {OP_DUP2, OP_GET_ARRAY_EL};
  if (count == 1 && bytes[0] == OP_GET_ARRAY_EL3)
    return __real_dbuf_put(buffer, plain_read, sizeof plain_read);
  return __real_dbuf_put(buffer, bytes, count);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
