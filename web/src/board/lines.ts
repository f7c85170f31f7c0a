/** Which squares share a line: the geometry that drawing needs. All solving is done in Rust. */

import type { Square } from "../engine/types";

export type Clash = [Square, Square];

export function same(a: Square, b: Square): boolean {
  return a.row === b.row && a.column === b.column;
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

function linesThrough({ row, column }: Square): string[] {
  return [`-${row}`, `|${column}`, `/${row + column}`, `\\${column - row}`];
}

/** The empty squares that share a line with a queen. */
export function attackedSquares(n: number, queens: Square[]): Square[] {
  const taken = new Set(queens.flatMap(linesThrough));
  return range(n)
    .flatMap((row) => range(n).map((column) => ({ row, column })))
    .filter((square) => linesThrough(square).some((line) => taken.has(line)))
    .filter((square) => !queens.some((queen) => same(queen, square)));
}

/** The pairs of queens that are next to each other on some line. */
export function clashesOf(queens: Square[]): Clash[] {
  const lastOn = new Map<string, Square>();
  const clashes: Clash[] = [];
  for (const queen of queens.toSorted((a, b) => a.row - b.row || a.column - b.column)) {
    for (const line of linesThrough(queen)) {
      const previous = lastOn.get(line);
      if (previous) clashes.push([previous, queen]);
      lastOn.set(line, queen);
    }
  }
  return clashes;
}
