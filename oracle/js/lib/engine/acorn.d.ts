// Acorn, the JavaScript parser. The build compiles the installed copy into the library here.

export function parse(source: string, options: object): { type: string; start: number; end: number };
