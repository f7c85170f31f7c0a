/** The worker's side: typed calls into the Rust library. */

import { expose } from "comlink";
import * as rust from "../../generated/queens_web.js";
import type {
  CheckOptions,
  Format,
  Method,
  Moment,
  Position,
  Report,
  Square,
  Verdict,
} from "./types";

const PROGRESS_INTERVAL = 100;
let lastReport = 0;

function reportProgress(progress: number): void {
  if (performance.now() - lastReport < PROGRESS_INTERVAL) return;
  lastReport = performance.now();
  postMessage({ progress });
}
Object.assign(globalThis, { reportProgress });

function withPuzzle<T>({ n, queens, blocked }: Position, work: (puzzle: rust.Puzzle) => T): T {
  const puzzle = new rust.Puzzle(n);
  try {
    for (const { row, column } of queens) puzzle.place(row, column);
    for (const { row, column } of blocked) puzzle.block(row, column);
    return work(puzzle);
  } finally {
    puzzle.free();
  }
}

let watch: rust.Watch | undefined;

/** Kept between calls, so that the next page does not start the search again. */
let open: { name: string; page: number; listing: rust.Listing } | undefined;

function turnTo(n: number, unique: boolean, page: number, length: number): rust.Listing {
  const name = [n, unique, length].join();
  if (open?.name !== name || open.page > page) {
    open?.listing.free();
    open = { name, page: 0, listing: new rust.Listing(n, unique) };
  }
  const from = open.page;
  while (open.page < page && (open.page === 0 || open.listing.length() > 0)) {
    if (open.page > from) reportProgress((open.page - from) / (page - from));
    open.listing.turn(length);
    open.page += 1;
  }
  return open.listing;
}

const api = {
  load(module: WebAssembly.Module): void {
    rust.initSync({ module });
  },

  find: (position: Position): Verdict => JSON.parse(withPuzzle(position, (it) => it.find())),

  count: (position: Position): bigint => withPuzzle(position, (it) => it.count()),

  startTrace(n: number, method: Method): Moment {
    watch?.free();
    watch = new rust.Watch(n, method);
    return JSON.parse(watch.moment());
  },

  /** Moves through the trace, backwards if `steps` is negative. */
  moveTrace(steps: number, stopAtSolution: boolean): Moment {
    if (!watch) throw new Error("no trace has been started");
    if (steps < 0) watch.back(-steps);
    else watch.forward(steps, stopAtSolution);
    return JSON.parse(watch.moment());
  },

  countListing: (n: number, unique: boolean): bigint => rust.countListing(n, unique),

  /** Pages count from 1. */
  page: (n: number, unique: boolean, page: number, length: number): Square[][] =>
    JSON.parse(turnTo(n, unique, page, length).boards()),

  pageText: (n: number, unique: boolean, page: number, length: number, format: Format): string =>
    turnTo(n, unique, page, length).text(format),

  async check(input: Blob, options: CheckOptions): Promise<Report> {
    const { all, unique, size, notation, oneBased, queen } = options;
    const bytes = new Uint8Array(await input.arrayBuffer());
    return JSON.parse(rust.check(bytes, all, unique, size, notation, oneBased, queen));
  },
};

export type Api = typeof api;
expose(api);
