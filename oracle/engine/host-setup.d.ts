// The part of require('./host') that says how the program was started; see lc_setup in oracle.h.

import './host';

declare module './host' {
  /** What came before the program on Node's command line, and what came after it. */
  export function flags(): string[];
  export function scriptArguments(): string[];

  /** One variable of the environment with which the program starts. */
  export function variable(name: string): string | undefined;

  /** Node may do anything from its start, though it may also do what the oracle finds. */
  export function caveat(reason: string): void;

  /** The program has reached something in which its release differs from every pinned library. */
  export function deviate(what: string): void;

  /** Whether libuv sends file calls to io_uring, if the caller has found that out. */
  export function ioUring(): boolean | undefined;

  /** Whether libuv is another version than Node bundles, and so lacks Node's patches to it. */
  export function hasOwnLibuv(): boolean;

  /** The capacity of the pipe that is standard output. */
  export function pipeBytes(): number;

  /** The length of a text in UTF-8. */
  export function byteLength(text: string): number;

  /** If the run ends in this step, so many bytes at the end of its output may be lost. */
  export function mayLose(bytes: number): void;

  /** The output that is being judged, if accumulators are to be followed: search/accumulators.h. */
  export const target: string | undefined;

  /** Present only if the real run has been made already. See core/leftovers.js. */
  export const leftovers: Leftovers | undefined;

  export interface Leftovers {
    /** When a real file, or the list of a real directory, last changed, in seconds. */
    changedAt(path: string): number;
    /** The real run may have found other files, so no output is forbidden. */
    blame(reason: string): void;
  }
}
