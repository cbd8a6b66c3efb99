// What the C side of the oracle gives to its JavaScript, as require('./host').
// That code never sees the clock or the loop. It reports what the program asked for, and the
// model calls back in every order that Node could.

/** Stops the run for good: the program reached something that is not modelled. No `try` sees it. */
export function undecided(reason: string): never;

/** Whether a switch of oracle/model/switches.def is on for the release being modelled. */
export function has(name: string): boolean;

/**
 * Returns 0 or 1, for a value that differs between real runs, such as a port or a process id. The
 * program is run both ways, and is undecided if what it does or prints depends on the value.
 */
export function vary(what: string): 0 | 1;

/**
 * Whether something that the kernel normally delivers at once is late this time. The search tries
 * both answers; a run that needs `true` is allowed and not calm.
 */
export function late(): boolean;

/** The same for a race that either side wins in calm runs. */
export function either(): boolean;

/** Notes that the program uses an API, for lc_oracle_apis(). */
export function touch(api: string): void;

/**
 * Writes to standard output, and returns the number of bytes. A `loose` text is a printed object,
 * which runtimes may lay out in their own way.
 */
export function print(text: string | Uint8Array, loose?: boolean): number;

/** The state of a promise. Asking does not mark it as handled. */
export function promiseState(promise: object): ['pending' | 'fulfilled' | 'rejected', unknown] | undefined;

/** Does for a promise what adding a handler would, without a job. */
export function markAsHandled(promise: object): void;

/** UTF-8. Lone surrogates and malformed bytes become U+FFFD. */
export function encodeUtf8(text: string): ArrayBuffer;
export function decodeUtf8(bytes: Uint8Array): string;

/** The real file system, read-only. Each returns an error code such as 'ENOENT' on failure. */
export function readFile(path: string): ArrayBuffer | string;
export function stat(path: string, followLinks: boolean): Status | string;
export function readDirectory(path: string): string[] | string;
export function realPath(path: string): { path: string } | string;
export function access(path: string, mode: number): string | undefined;

export type Status = { mode: number; size: number; isOwn: boolean; hasOtherNames?: true };
export function readLink(path: string): string | undefined;
/** The program is taken to be run by the same user as the oracle, and with the same mask. */
export function user(): { isRoot: boolean; umask: number };

export function environment(): Record<string, string>;
export function directory(): string;
/** The real path of the program. */
export function entry(): string;

// The rest is for core/ and engine/.

/** Reports one of steps.js's effects to the model. */
export function effect(kind: number, id: number, value: number, flags?: number): void;

/** Ends the run. */
export function exit(code: number): never;

/** Ends the run, since the program cannot be read or parsed. */
export function invalid(message: string): never;

/** Node may also do other things from here: nothing is forbidden, and no listing is complete. */
export function doubt(reason: string): void;

/** Until this is called again without a reason, what the run does proves nothing either way. */
export function guess(reason?: string): void;

/** The microtask queue. */
export function queueJob(job: () => void): void;
export function runJobs(): void;
export function hasJobs(): boolean;
/** Calls back once, when a job next begins or ends. Only one callback may wait at a time. */
export function betweenJobs(callback: () => void): void;

/** One of the oracle's files, such as 'core/ticks', or of Node's, such as 'node:fs', in its wrapper. */
export function libraryFile(name: string): any;
export function hasLibraryFile(name: string): boolean;

/** Compiles and evaluates a script. */
export function compileScript(source: string, name: string): any;

/** From now on, a program that looks for the global `Temporal` raises a doubt. */
export function doubtTemporal(): void;

/** Says what to evaluate in the place of each source that eval() or Function() is given. */
export function onEval(prepare: (source: string, compiles: boolean) => string): void;

/**
 * Calls `compute` only in the first run of the program that asks for `key`. Neither holds a NUL. If
 * it throws, the run is undecided.
 */
export function remember(key: string, compute: () => string): string;

/** A compiled ES module. It is no object, and can only be passed back to these functions. */
export type Module = { readonly module: unique symbol };

/** Compiles a module and, through the hooks of boot.js, all that it imports. */
export function compileModule(source: string, name: string): Module;
export function moduleMeta(module: Module): Record<string, unknown>;
export function evaluateModule(module: Module): Promise<void>;
export function moduleNamespace(module: Module): object;
/** Gives importers another object as the namespace. */
export function setModuleNamespace(module: Module, namespace: object): void;
/** Whether it has a top-level await of its own. */
export function moduleAwaits(module: Module): boolean;
/** Whether the evaluation of it, or of its imports, is on the stack. */
export function moduleIsRunning(module: Module): boolean;
/** Whether an import() has been called that has not yet come to the hooks of boot.js. */
export function hasImportJob(): boolean;
/** Each `import` and `export ... from` in it, in the order in which they were resolved. */
export function moduleRequests(module: Module): ModuleRequest[];

export interface ModuleRequest {
  attributes: Record<string, string> | undefined;
  /** What it takes from the other module. The namespace is '*'. */
  names: string[];
  /** Whether some of those are exported again, and whether it is an `export *`. */
  passesNames: boolean;
  passesAll: boolean;
}

/** Present only while a run is traced, or made with a mistake. See explain/trace/. */
export const explain: Explain | undefined;

export interface Explain {
  /** An lc_mistake of oracle.h. */
  mistake: number;
  traces: boolean;
  /** Stores what is known of a callback, in place of anything stored under its id. */
  describe(ticket: import('../explain/trace/tickets').Ticket): void;
  /** What is printed from here on is this callback's. */
  begin(id: number): void;
  /** Takes back the callback that was described last, even if it has begun. */
  retract(): void;
  /** Runs the oldest microtask. */
  runJob(): void;
}
