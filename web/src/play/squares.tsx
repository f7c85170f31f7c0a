import { useRef, useState } from "preact/hooks";
import { range } from "../board/lines";
import type { Square } from "../engine/types";
import { where } from "../words";

export type Tool = "queen" | "block";

interface Props {
  n: number;
  /** What a screen reader says is on a square. */
  describe(square: Square): string;
  /** Without a tool, the one chosen on the page is meant. */
  onUse(square: Square, tool?: Tool): void;
}

const TOOL_KEYS: Partial<Record<string, Tool>> = { q: "queen", x: "block" };

/** The clear buttons over the board. They are one stop for Tab, and the arrow keys move within. */
export function Squares({ n, describe, onUse }: Props) {
  const table = useRef<HTMLTableElement>(null);
  const [focus, setFocus] = useState<Square>({ row: 0, column: 0 });
  const inside = (index: number) => Math.max(0, Math.min(n - 1, index));

  const onKeyDown = (event: KeyboardEvent, { row, column }: Square) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const moves: Partial<Record<string, [number, number]>> = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, n - 1],
      PageUp: [0, column],
      PageDown: [n - 1, column],
    };
    const [move, tool] = [moves[event.key], TOOL_KEYS[event.key.toLowerCase()]];
    if (tool) onUse({ row, column }, tool);
    if (move) {
      table.current?.querySelectorAll("button")[inside(move[0]) * n + inside(move[1])]?.focus();
    }
    if (tool || move) event.preventDefault();
  };

  const cell = (square: Square) => (
    <td key={square.column}>
      <button
        type="button"
        aria-label={`${where(square)}: ${describe(square)}`}
        tabIndex={
          square.row === inside(focus.row) && square.column === inside(focus.column) ? 0 : -1
        }
        onFocus={() => setFocus(square)}
        onKeyDown={(event) => onKeyDown(event, square)}
        onClick={() => onUse(square)}
        onContextMenu={(event) => {
          event.preventDefault();
          onUse(square, "block");
        }}
      />
    </td>
  );

  return (
    // biome-ignore lint/a11y/noNoninteractiveElementToInteractiveRole: ARIA's grid pattern
    <table ref={table} class="squares" role="grid" aria-label={`${n} by ${n} board`}>
      <tbody>
        {range(n).map((row) => (
          <tr key={row}>{range(n).map((column) => cell({ row, column }))}</tr>
        ))}
      </tbody>
    </table>
  );
}
