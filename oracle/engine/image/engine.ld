/* Joins QuickJS and the host functions into one object file (ld -r), with one section of code and
 * one of tables. No later link can rearrange those, so a function lies at the same distance from
 * the start of its section in every program and library. See anchors.h. */
SECTIONS {
  .text 0 : {
    lc_engine_code = .;
    *(.text .text.*)
    lc_engine_code_end = .;
  }
  .data.rel.ro 0 : {
    lc_engine_tables = .;
    *(.data.rel.ro .data.rel.ro.*)
    lc_engine_tables_end = .;
  }
}
