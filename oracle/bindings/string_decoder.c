#include "native.h"

void lc_bind_string_decoder(JSContext *context G_GNUC_UNUSED, JSValue host G_GNUC_UNUSED) {
}
