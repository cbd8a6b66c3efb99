// Finds the named exports of CommonJS. The build compiles the installed copy into the library here.

export function parse(source: string): { exports: string[]; reexports: string[] };
