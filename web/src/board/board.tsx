import type { ComponentChildren } from "preact";
import type { Square } from "../engine/types";
import { type Clash, range } from "./lines";
import "./board.css";

/** A square picked out in a colour, perhaps with a queen that is not really there. */
export interface Spot {
  square: Square;
  tone: "try" | "good" | "bad" | "back";
  ghost?: boolean;
}

interface Props {
  n: number;
  queens: Square[];
  blocked?: Square[];
  attacked?: Square[];
  /** Squares that the search has finished with. */
  passed?: Square[];
  clashes?: Clash[];
  spots?: Spot[];
  /** What a screen reader says. Without it, the picture is hidden from one. */
  label?: string;
}

const QUEEN =
  "M29 70 17 33l17 19 3-28 13 26 13-26 3 28 17-19-12 37zM28 74h44l3 11H25z" +
  "M11.5 29a5 5 0 1 0 10 0 5 5 0 1 0-10 0M32 20a5 5 0 1 0 10 0 5 5 0 1 0-10 0" +
  "M58 20a5 5 0 1 0 10 0 5 5 0 1 0-10 0M78.5 29a5 5 0 1 0 10 0 5 5 0 1 0-10 0";

/** One path that draws `shape` on each of the squares, which are one unit wide. */
function onEach(squares: Square[], shape: string): string {
  return squares.map(({ row, column }) => `M${column} ${row}${shape}`).join("");
}

const FILL = "h1v1h-1z";
const DOT = "m.42 .5a.08 .08 0 1 0 .16 0a.08 .08 0 1 0-.16 0";
const CROSS = "m.3 .3l.4 .4m0-.4l-.4 .4";
const SMALL_CROSS = "m.41 .41l.18 .18m0-.18l-.18 .18";

/** Alternate rows and alternate columns; under the even-odd rule they make the chequers. */
function chequers(n: number): string {
  const odd = range(n).filter((index) => index % 2 === 1);
  return odd.map((index) => `M0 ${index}h${n}v1H0zM${index} 0h1v${n}h-1z`).join("");
}

function Queen({ square: { row, column }, kind }: { square: Square; kind: string }) {
  return <path class={kind} d={QUEEN} transform={`translate(${column} ${row})scale(.01)`} />;
}

export function Board(props: Props) {
  const { n, queens, blocked = [], attacked = [], passed = [] } = props;
  const { clashes = [], spots = [], label } = props;
  const clashing = clashes.flat().map((square): Spot => ({ square, tone: "bad" }));
  const name = ({ row, column }: Square) => `${row},${column}`;
  const tones = new Map([...spots, ...clashing].map((spot) => [name(spot.square), spot]));
  return (
    <svg class="board" viewBox={`0 0 ${n} ${n}`} role="img" aria-label={label} aria-hidden={!label}>
      <rect class="light" width={n} height={n} />
      <path class="dark" d={chequers(n)} />
      <path class="shade" d={onEach(attacked, FILL)} />
      <path class="dot" d={onEach(attacked, DOT)} />
      <path class="passed" d={onEach(passed, SMALL_CROSS)} />
      <path class="blocked" d={onEach(blocked, FILL)} />
      <path class="cross" d={onEach(blocked, CROSS)} />
      {[...tones].map(([key, { square, tone }]) => (
        <path key={key} class={`spot ${tone}`} d={onEach([square], FILL)} />
      ))}
      {clashes.map(([from, to]) => (
        <path
          key={`${name(from)} ${name(to)}`}
          class="clash"
          d={`M${from.column + 0.5} ${from.row + 0.5}L${to.column + 0.5} ${to.row + 0.5}`}
        />
      ))}
      {queens.map((square) => (
        <Queen key={name(square)} square={square} kind="queen" />
      ))}
      {spots.map(
        ({ square, ghost }) => ghost && <Queen key={name(square)} square={square} kind="ghost" />,
      )}
    </svg>
  );
}

/** A large board's frame, with its row and column numbers. */
export function Frame(props: { n: number; activeRow?: number; children: ComponentChildren }) {
  const numbers = (active?: number) =>
    range(props.n).map((index) => (
      <span key={index} class={index === active ? "active" : undefined}>
        {index}
      </span>
    ));
  return (
    <div class="frame" style={{ "--n": props.n }}>
      <div class="column-numbers" aria-hidden="true">
        {numbers()}
      </div>
      <div class="row-numbers" aria-hidden="true">
        {numbers(props.activeRow)}
      </div>
      <div class="surface">{props.children}</div>
    </div>
  );
}
