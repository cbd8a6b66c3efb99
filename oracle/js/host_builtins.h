/* Host functions with which lib/engine/ adjusts the built-ins of the language. natives.js there
 * describes them. */
#ifndef LOOPCHECK_JS_HOST_BUILTINS_H
#define LOOPCHECK_JS_HOST_BUILTINS_H

#include <quickjs.h>

void lc_host_add_builtins(JSContext *context, JSValue host);
void lc_host_add_watch(JSContext *context, JSValue host);

#endif
