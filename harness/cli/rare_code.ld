/* Moves the parts of the static libraries that a small question does not run behind the rest. A fault
 * on the executable maps the 64 KiB around it, and each such page must be unmapped at exit, so a
 * process whose code lies close together starts and ends sooner. Only speed depends on these lists.
 */
SECTIONS {
  .text.rare : {
    /* glibc: patterns, input and wide or floating-point output */
    *libc.a:regex.o(.text) *libc.a:fnmatch.o(.text) *libc.a:*scanf*(.text)
    *libc.a:*wprintf*(.text) *libc.a:w*ops.o(.text) *libc.a:printf_fp*(.text)
    *libc.a:strtof*(.text) *libc.a:strtold*(.text)

    /* glibc: locales, time zones and the network */
    *libc.a:gconv*(.text) *libc.a:*locale*(.text) *libc.a:*gettext*(.text)
    *libc.a:loadmsgcat.o(.text) *libc.a:tz*(.text) *libc.a:strftime*(.text)
    *libc.a:res*_*(.text) *libc.a:ifaddrs.o(.text)

    /* glibc: variants of its functions for particular processors */
    *libc.a:str*case*-*(.text*) *libc.a:w*-*(.text*) *libc.a:*-sse2*(.text*)
    *libc.a:*-ssse3*(.text*) *libc.a:*-sse4_2*(.text*) *libc.a:*-rtm.o(.text*)
    *libm-*.a:*-avx.o(.text*) *libm-*.a:*-fma*(.text*)

    /* GLib and libuv */
    *libglib*.a:gvariant*(.text) *libglib*.a:gio*(.text) *libglib*.a:guri*(.text)
    *libglib*.a:gmarkup*(.text) *libglib*.a:gspawn*(.text) *libglib*.a:gchecksum*(.text)
    *libglib*.a:gconvert*(.text) *libuv*.a:fs*(.text) *libuv*.a:udp*(.text)
  }
} INSERT AFTER .text;

SECTIONS {
  .rodata.rare : {
    *libm-*.a:*(.rodata) *libglib*.a:gunidecomp*(.rodata*) *libglib*.a:gtranslit*(.rodata*)
    *(.rodata.images)
  }
} INSERT AFTER .rodata;
