/** What a method keeps, with the entries that the latest event reads or writes picked out. */

import { range } from "../board/lines";
import type { Method, MethodState, Moment, Square, TraceEvent } from "../engine/types";

const ABOUT: Record<Method, string> = {
  scan: "The whole board. A test looks up the column and both diagonals.",
  array: "The column of each row’s queen. A test compares with every one.",
  marks: "Which columns and diagonals are taken. A test is three look-ups.",
  bitmask: "The taken columns and diagonals, as the bits of three integers.",
};

interface Entry {
  text: string;
  set: boolean;
  touched: boolean;
}

function Cell({ text, set, touched }: Entry) {
  return <span class={`cell${set ? " set" : ""}${touched ? " touched" : ""}`}>{text}</span>;
}

interface StripProps {
  name: string;
  note?: string;
  entries: Entry[];
  /** Bits are written with the lowest on the right. */
  bits?: boolean;
}

function Strip({ name, note, entries, bits }: StripProps) {
  const cells = entries.map((entry, index) => ({ entry, index }));
  const ordered = bits ? cells.toReversed() : cells;
  const spoken = `${name}: ${ordered.map(({ entry }) => entry.text || "empty").join(" ")}`;
  return (
    <div class="strip">
      <p>
        <code>{name}</code> <span class="note">{note}</span>
      </p>
      <div class="cells" role="img" aria-label={spoken}>
        {ordered.map(({ entry, index }) => (
          <span key={index}>
            <Cell {...entry} />
            <small>{index}</small>
          </span>
        ))}
      </div>
    </div>
  );
}

function flag(set: boolean, touched: boolean): Entry {
  return { text: set ? "1" : "0", set, touched };
}

interface Props<M extends Method> {
  n: number;
  state: Extract<MethodState, { method: M }>;
  event: Extract<TraceEvent, { square: Square }> | undefined;
}

function Scan({ n, state, event }: Props<"scan">) {
  const touched = (row: number, column: number) => {
    if (!event) return false;
    const [up, across] = [event.square.row - row, Math.abs(event.square.column - column)];
    const testing = event.kind === "try" || event.kind === "reject";
    return testing ? up > 0 && (across === 0 || across === up) : up === 0 && across === 0;
  };
  const spoken = state.board.map((row) => row.map(Number).join(" ")).join("; ");
  return (
    <div class="matrix" style={{ "--n": n }} role="img" aria-label={`board: ${spoken}`}>
      {range(n * n).map((index) => {
        const [row, column] = [Math.floor(index / n), index % n];
        return <Cell key={index} {...flag(!!state.board[row]?.[column], touched(row, column))} />;
      })}
    </div>
  );
}

function Columns({ n, state, event }: Props<"array">) {
  const entries = range(n).map((row) => ({
    text: String(state.columns[row] ?? ""),
    set: row < state.columns.length,
    touched:
      event?.kind === "try"
        ? row < event.square.row
        : row === (event?.kind === "reject" ? event.by : event?.square)?.row,
  }));
  return <Strip name="queens[row]" entries={entries} />;
}

function Lines({ n, state, event }: Props<"marks" | "bitmask">) {
  const { row, column } = event?.square ?? { row: Number.NaN, column: Number.NaN };
  const lines = [
    { name: "columns", formula: "col", length: n, index: column },
    { name: "sums", formula: "row + col", length: 2 * n - 1, index: row + column },
    {
      name: "diffs",
      formula: `col − row + ${n - 1}`,
      length: 2 * n - 1,
      index: column - row + n - 1,
    },
  ] as const;
  return (
    <>
      {lines.map(({ name, formula, length, index }) => {
        const value = state[name];
        const bits = typeof value === "string";
        const isSet = (at: number) => (bits ? (BigInt(value) >> BigInt(at)) & 1n : value[at]);
        return (
          <Strip
            key={name}
            name={bits ? `${name} = ${value}` : `${name}[${formula}]`}
            note={bits ? `· bit ${formula}` : undefined}
            bits={bits}
            entries={range(length).map((at) => flag(Boolean(isSet(at)), at === index))}
          />
        );
      })}
    </>
  );
}

export function State({ n, moment }: { n: number; moment: Moment }) {
  const { state } = moment;
  const event = moment.event?.kind === "solution" ? undefined : (moment.event ?? undefined);
  return (
    <section class={`card state on-${event?.kind}`} aria-label="The method’s state">
      <h3>What the {state.method} method keeps</h3>
      {state.method === "scan" ? (
        <Scan {...{ n, state, event }} />
      ) : state.method === "array" ? (
        <Columns {...{ n, state, event }} />
      ) : (
        <Lines {...{ n, state, event }} />
      )}
      <p class="about">{ABOUT[state.method]}</p>
    </section>
  );
}
