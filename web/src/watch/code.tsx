import type { Moment, TraceEvent } from "../engine/types";

const LINES: [code: string, event?: TraceEvent["kind"]][] = [
  ["def solve(row):"],
  ["  if row == n:"],
  ["    return solution()", "solution"],
  ["  for col in range(n):", "try"],
  ["    if attacked(row, col):"],
  ["      continue", "reject"],
  ["    place(row, col)", "place"],
  ["    solve(row + 1)"],
  ["    take_back(row, col)", "take-back"],
];

/** The search as a learner would write it, with the line that has just run picked out. */
export function Code({ moment, tone }: { moment: Moment; tone: string }) {
  return (
    <section class="card code">
      <h3>The search</h3>
      <ol class={tone}>
        {LINES.map(([code, event]) => (
          <li key={code} aria-current={event && event === moment.event?.kind ? "step" : undefined}>
            {code}
          </li>
        ))}
      </ol>
    </section>
  );
}
