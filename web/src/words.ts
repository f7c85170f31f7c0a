import type { Square } from "./engine/types";

export function figure(number: number | bigint): string {
  return number.toLocaleString("en");
}

export function plural(count: number | bigint, one: string, many = `${one}s`): string {
  return `${figure(count)} ${Number(count) === 1 ? one : many}`;
}

export function where({ row, column }: Square): string {
  return `row ${row}, column ${column}`;
}

/** The library's messages are phrases. */
export function sentence(phrase: string): string {
  return `${phrase.charAt(0).toUpperCase()}${phrase.slice(1)}${/[.?]$/.test(phrase) ? "" : "."}`;
}

export function quote(text: string): string {
  return `“${text.length > 40 ? `${text.slice(0, 40)}…` : text}”`;
}
