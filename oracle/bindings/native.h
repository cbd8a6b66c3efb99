/* Each of these adds the C functions of one binding to an object. */
#ifndef LOOPCHECK_BINDINGS_NATIVE_H
#define LOOPCHECK_BINDINGS_NATIVE_H

#include "../engine/host.h"

#define LC_NATIVE_BINDINGS(EACH)                                                                   \
  EACH(brotli)                                                                                     \
  EACH(buffer) EACH(http_parser) EACH(string_decoder) EACH(icu) EACH(url) EACH(util) EACH(zlib)

#define LC_DECLARE_BINDING(name) void lc_bind_##name(JSContext *context, JSValue host);
LC_NATIVE_BINDINGS(LC_DECLARE_BINDING)

/* An array that takes the items. */
JSValue lc_new_array(JSContext *context, const JSValue *items, uint32_t count);

#endif
