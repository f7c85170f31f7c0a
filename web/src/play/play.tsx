import { useCallback, useMemo, useState } from "preact/hooks";
import { type Query, useAddress } from "../address";
import { Board, Frame, type Spot } from "../board/board";
import { attackedSquares, clashesOf, same } from "../board/lines";
import { Button } from "../controls/button";
import { Choice } from "../controls/choice";
import { useSteady } from "../controls/patience";
import { Size } from "../controls/size";
import { JobStatus, Problems } from "../controls/status";
import type { Library } from "../engine/engine";
import { COUNT_PATIENCE, useJob } from "../engine/job";
import type { Position, Square, Verdict } from "../engine/types";
import { plural, sentence, where } from "../words";
import { Squares, type Tool } from "./squares";
import "./play.css";

function has(squares: Square[], square: Square): boolean {
  return squares.some((other) => same(other, square));
}

/** Puts a queen or a block on the square, or takes away the one that is there. */
function toggle({ n, queens, blocked }: Position, square: Square, tool: Tool): Position {
  const change = (squares: Square[], wanted: boolean) =>
    wanted && !has(squares, square)
      ? [...squares, square]
      : squares.filter((other) => !same(other, square));
  return {
    n,
    queens: change(queens, tool === "queen"),
    blocked: change(blocked, tool === "block"),
  };
}

interface Hint {
  text: string;
  spot?: Spot;
}

/** A queen to add or, at a dead end, the latest one whose removal would help. */
async function findHint(library: Library, position: Position, verdict: Verdict): Promise<Hint> {
  const square = verdict.solution?.find((queen) => !has(position.queens, queen));
  if (square) return { text: `Try ${where(square)}.`, spot: { square, tone: "good", ghost: true } };
  for (const square of position.queens.toReversed()) {
    if ((await library.find(toggle(position, square, "queen"))).solution) {
      return { text: `Take back the queen on ${where(square)}.`, spot: { square, tone: "back" } };
    }
  }
  return { text: "Taking back any one queen is not enough." };
}

function summary({ n, queens }: Position, verdict?: Verdict, ways?: bigint) {
  const progress = `${queens.length} of ${plural(n, "queen")} placed.`;
  if (!verdict) return { tone: "", title: "Not known yet", detail: progress };
  if (!verdict.solution) {
    const detail = verdict.cause ?? "every way to fill the other rows ends in a clash";
    const title = queens.length > 0 ? "Cannot be completed" : "No solution";
    return { tone: "bad", title, detail: sentence(detail) };
  }
  if (queens.length === n) {
    return { tone: "good", title: "Solved!", detail: "No queen attacks another." };
  }
  const title = `Can be completed${ways === undefined ? "" : ` in ${plural(ways, "way")}`}`;
  return { tone: "good", title, detail: progress };
}

export function Play({ query }: { query: Query }) {
  const [{ position, past }, setHistory] = useState(() => {
    const n = query.size(8);
    const [queens, blocked] = [query.squares("queens", n), query.squares("blocked", n)];
    return { position: { n, queens, blocked }, past: [] as Position[] };
  });
  const [tool, setTool] = useState<Tool>("queen");
  const [showAttacks, setShowAttacks] = useState(true);
  const [hintFor, setHintFor] = useState<Position>();
  const { n, queens, blocked } = position;
  useAddress("play", { n, queens, blocked });

  const edit = (change: (position: Position) => Position) =>
    setHistory(({ position, past }) => ({ position: change(position), past: [...past, position] }));
  const undo = () => {
    setHintFor(undefined);
    setHistory({ position: past.at(-1) ?? position, past: past.slice(0, -1) });
  };

  const finding = useJob(useCallback((library: Library) => library.find(position), [position]));
  const verdict = finding.status === "done" ? finding.value : undefined;
  const solution = verdict?.solution;
  const counting = useJob(
    useMemo(() => (solution ? (it: Library) => it.count(position) : null), [position, solution]),
    COUNT_PATIENCE,
  );
  const hinting = useJob(
    useMemo(
      () =>
        verdict && hintFor === position ? (it: Library) => findHint(it, position, verdict) : null,
      [position, hintFor, verdict],
    ),
  );
  const hint = hinting.status === "done" ? hinting.value : undefined;
  const solved = Boolean(solution) && queens.length === n;
  const ways = counting.status === "done" ? counting.value : undefined;
  const busy = finding.status === "running" || counting.status === "running";
  const { tone, title, detail } = useSteady(summary(position, verdict, ways), busy);

  const clashes = useMemo(() => clashesOf(queens), [queens]);
  const attacked = useMemo(() => attackedSquares(n, queens), [n, queens]);
  const spots = solved ? queens.map((square): Spot => ({ square, tone: "good" })) : [];
  const contents = new Map<number, string>();
  for (const [squares, text] of [
    [attacked, "attacked"],
    [blocked, "blocked"],
    [queens, "queen"],
    [clashes.flat(), "queen under attack"],
  ] as const) {
    for (const { row, column } of squares) contents.set(row * n + column, text);
  }

  return (
    <>
      <Frame n={n}>
        <Board
          {...position}
          attacked={showAttacks && !solved ? attacked : []}
          clashes={clashes}
          spots={hint?.spot ? [hint.spot] : spots}
        />
        <Squares
          n={n}
          describe={({ row, column }) => contents.get(row * n + column) ?? "free"}
          onUse={(square, chosen = tool) => edit((position) => toggle(position, square, chosen))}
        />
      </Frame>
      <section class="panel" aria-label="Play">
        <Problems messages={past.length === 0 ? query.problems : []} />
        <p class="task">
          Place {plural(n, "queen")} so that no two share a row, a column or a diagonal.
        </p>
        <div class={`card verdict ${tone}`}>
          <div role="status">
            <h2>{title}</h2>
            <p>{detail}</p>
            {hint && <p class="hint">{hint.text}</p>}
          </div>
          <JobStatus job={finding} doing="Searching" />
          <JobStatus job={counting} doing="Counting" />
          <JobStatus job={hinting} doing="Finding a hint" />
        </div>
        <div class="row">
          <Button
            primary
            enabled={verdict !== undefined && !solved && (Boolean(solution) || queens.length > 0)}
            onClick={() => setHintFor(position)}
          >
            Hint
          </Button>
          <Button
            enabled={Boolean(solution) && !solved}
            onClick={() => edit(() => ({ n, queens: solution ?? queens, blocked }))}
          >
            Complete
          </Button>
          <Button enabled={past.length > 0} onClick={undo}>
            Undo
          </Button>
          <Button
            enabled={queens.length + blocked.length > 0}
            onClick={() => edit(() => ({ n, queens: [], blocked: [] }))}
          >
            Clear
          </Button>
        </div>
        <div class="row">
          <Size n={n} onChange={(n) => edit(() => ({ n, queens: [], blocked: [] }))} />
          <Choice
            label="A click"
            options={["queen", "block"]}
            names={{ queen: "places a queen", block: "blocks a square" }}
            value={tool}
            onChange={setTool}
          />
        </div>
        <label class="tick">
          <input
            type="checkbox"
            checked={showAttacks}
            onChange={() => setShowAttacks(!showAttacks)}
          />
          Mark attacked squares
        </label>
        <p class="keys">
          On the board, the arrow keys move, <kbd>Q</kbd> places a queen, and <kbd>X</kbd> or a
          right click blocks a square.
        </p>
      </section>
    </>
  );
}
