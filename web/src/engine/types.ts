/** What the Rust binding takes and gives. */

export interface Square {
  row: number;
  column: number;
}

export interface Position {
  n: number;
  queens: Square[];
  blocked: Square[];
}

/** One way to complete a position, or else its plain cause of failure if it has one. */
export interface Verdict {
  solution: Square[] | null;
  cause: string | null;
}

export const METHODS = ["scan", "array", "marks", "bitmask"] as const;
export type Method = (typeof METHODS)[number];

export type TraceEvent =
  | { kind: "try" | "place" | "take-back"; square: Square }
  | { kind: "reject"; square: Square; by: Square }
  | { kind: "solution" };

export type MethodState =
  | { method: "scan"; board: boolean[][] }
  | { method: "array"; columns: number[] }
  | { method: "marks"; columns: boolean[]; sums: boolean[]; diffs: boolean[] }
  | { method: "bitmask"; columns: string; sums: string; diffs: string };

/** The search just after an event, or at its start. */
export interface Moment {
  event: TraceEvent | null;
  ended: boolean;
  queens: Square[];
  state: MethodState;
  tried: number;
  rejected: number;
  placed: number;
  takenBack: number;
  solutions: number;
}

export const FORMATS = [
  "grid",
  "json",
  "columns",
  "csv",
  "algebraic",
  "fen",
  "pretty",
  "svg",
] as const;
export type Format = (typeof FORMATS)[number];

export const NOTATIONS = ["grid", "columns", "digits", "pairs", "algebraic", "fen"] as const;
export type Notation = (typeof NOTATIONS)[number];

/** Whatever is left out is recognised from the input. */
export interface CheckOptions {
  all: boolean;
  unique: boolean;
  size?: number;
  notation?: Notation;
  oneBased?: boolean;
  queen?: string;
}

/** A board in a report. A missing one has no line or number. */
export interface Finding {
  line: number | null;
  number: number | null;
  reason: string;
  n: number;
  queens: Square[];
  clash: Square[];
  emptyRow: number | null;
  /** As the command prints it, with a drawing of the part at fault. */
  text: string;
}

export interface Findings {
  count: number;
  first: Finding[];
}

export interface Report {
  ok: boolean;
  summary: string;
  reading: string;
  mistakes: string[];
  wrong: Findings;
  duplicate: Findings;
  missing: Findings;
  /** Every board of the input, right or wrong. */
  read: Findings;
}
