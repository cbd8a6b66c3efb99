#ifndef LOOPCHECK_JS_HOST_SETUP_H
#define LOOPCHECK_JS_HOST_SETUP_H

#include "host.h"

void lc_host_add_setup(JSContext *context, JSValue host);

#endif
