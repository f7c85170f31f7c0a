/** The page's state in its address, as in `#play?n=8&queens=0,3;1,5`. */

import { useEffect } from "preact/hooks";
import type { Square } from "./engine/types";
import { quote } from "./words";

export const LARGEST_SIZE = 32;

export function wholeNumber(text: string, least: number, most: number): number | undefined {
  const number = Number(text);
  return /^\s*\d+\s*$/.test(text) && number >= least && number <= most ? number : undefined;
}

export function sizeProblem(text: string): string {
  return Number(text) > LARGEST_SIZE
    ? `The size ${quote(text)} is too large: this page takes boards up to ${LARGEST_SIZE}.`
    : `The size must be a whole number from 1 to ${LARGEST_SIZE}, not ${quote(text)}.`;
}

/** Reads settings from an address. One that makes no sense is left out, and noted. */
export class Query {
  readonly problems: string[] = [];
  private readonly fields: URLSearchParams;

  constructor(text: string) {
    this.fields = new URLSearchParams(text);
  }

  size(usual: number): number {
    return this.read("n", (text) => wholeNumber(text, 1, LARGEST_SIZE), sizeProblem) ?? usual;
  }

  number(name: string, least: number): number {
    const parse = (text: string) => wholeNumber(text, least, Number.MAX_SAFE_INTEGER);
    return this.read(name, parse) ?? least;
  }

  choice<T extends string>(name: string, choices: readonly T[], usual: T): T {
    return this.read(name, (text) => choices.find((choice) => choice === text)) ?? usual;
  }

  squares(name: string, n: number): Square[] {
    const parse = (text: string) => {
      const squares = new Map<number, Square>();
      for (const pair of text.split(";")) {
        const [row, column, ...more] = pair.split(",").map((part) => wholeNumber(part, 0, n - 1));
        if (row === undefined || column === undefined || more.length > 0) return undefined;
        squares.set(row * n + column, { row, column });
      }
      return [...squares.values()];
    };
    const problem = (text: string) =>
      `The address has ${name} = ${quote(text)}, which is not a list of squares on the ${n} × ${n} board.`;
    return this.read(name, parse, problem) ?? [];
  }

  private read<T>(
    name: string,
    parse: (text: string) => T | undefined,
    problem = (text: string) => `The address has ${name} = ${quote(text)}, which was ignored.`,
  ): T | undefined {
    const text = this.fields.get(name);
    if (!text) return undefined;
    const value = parse(text);
    if (value === undefined) this.problems.push(problem(text));
    return value;
  }
}

type Settings = Record<string, string | number | Square[] | undefined>;

export function address(tab: string, settings: Settings): string {
  const fields = Object.entries(settings).flatMap(([name, value]) => {
    const text = Array.isArray(value)
      ? value.map(({ row, column }) => `${row},${column}`).join(";")
      : String(value ?? "");
    return text ? [`${name}=${text}`] : [];
  });
  return `#${tab}?${fields.join("&")}`;
}

/** Where each tab was left, so that coming back to it loses nothing. */
export const lastAddress = new Map<string, string>();

/**
 * Keeps the address up to date, except while it is `changing`. Browsers limit how often an address
 * may be set, hence also the short wait.
 */
export function useAddress(tab: string, settings: Settings, changing = false): void {
  const hash = address(tab, settings);
  lastAddress.set(tab, hash);
  useEffect(() => {
    if (changing) return;
    const before = location.hash;
    const write = () => location.hash === before && history.replaceState(null, "", hash);
    const timer = setTimeout(write, 100);
    return () => clearTimeout(timer);
  }, [hash, changing]);
}
