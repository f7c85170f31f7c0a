import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { type Query, useAddress } from "../address";
import { Board, Frame, type Spot } from "../board/board";
import { range } from "../board/lines";
import { Button } from "../controls/button";
import { Choice } from "../controls/choice";
import { Icon } from "../controls/icon";
import { Size } from "../controls/size";
import { Problems } from "../controls/status";
import { METHODS, type Moment } from "../engine/types";
import { figure, plural, sentence, where } from "../words";
import { Code } from "./code";
import { type Player, stepOf, usePlayer } from "./player";
import { State } from "./state";
import "./watch.css";

/** Steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 60, 250, 1000, 10_000, 100_000];
const TONES = { try: "try", reject: "bad", place: "good", "take-back": "back" } as const;

function narrate(n: number, { event, ended, solutions }: Moment): [title: string, detail: string] {
  if (ended) return ["The search is over", `It found ${plural(solutions, "solution")}.`];
  switch (event?.kind) {
    case undefined:
      return ["Ready to search", "One queen a row, from the top; columns are tried from the left."];
    case "try":
      return [`Try ${where(event.square)}`, "Does a queen attack this square?"];
    case "reject": {
      const line = event.by.column === event.square.column ? "column" : "diagonal";
      return [`Reject ${where(event.square)}`, `Same ${line} as the queen on ${where(event.by)}.`];
    }
    case "place":
      return [`Place on ${where(event.square)}`, "No queen attacks this square."];
    case "take-back": {
      const below = event.square.row + 1;
      const why =
        below === n ? "Look for another solution." : `Row ${below} has nothing left to try.`;
      return [`Take back ${where(event.square)}`, why];
    }
    case "solution":
      return [
        `Solution ${figure(solutions)}`,
        "Every row holds a queen, and none attacks another.",
      ];
  }
}

function Scene({ n, moment: { event, ended, queens } }: { n: number; moment: Moment }) {
  const move = event && event.kind !== "solution" && !ended ? event : undefined;
  const spots: Spot[] = move
    ? [{ square: move.square, tone: TONES[move.kind], ghost: move.kind !== "place" }]
    : queens.map((square) => ({ square, tone: "good" }));
  const reached = move && move.kind !== "place" ? [...queens, move.square] : queens;
  const passed = reached.flatMap(({ row, column }) =>
    range(column).map((column) => ({ row, column })),
  );
  const label = `${n} by ${n} board. Queens: ${queens.map(where).join("; ") || "none"}.`;
  return (
    <Frame n={n} activeRow={move?.square.row}>
      <Board
        {...{ n, queens, spots, label }}
        passed={move ? passed : []}
        clashes={move?.kind === "reject" ? [[move.by, move.square]] : []}
      />
    </Frame>
  );
}

function Counters({ moment }: { moment: Moment }) {
  const counters = {
    Depth: moment.queens.length,
    Tried: moment.tried,
    Rejected: moment.rejected,
    Placed: moment.placed,
    "Taken back": moment.takenBack,
    Solutions: moment.solutions,
  };
  return (
    <dl class="counters">
      {Object.entries(counters).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure(value)}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Whether the player is doing something that there is time to pause. */
function isMoving({ goal, moment }: Player): boolean {
  if (typeof goal !== "object") return goal !== undefined;
  return moment !== undefined && Math.abs(goal.step - stepOf(moment)) > 1000;
}

function Transport({ player, restart }: { player: Player; restart(): void }) {
  const [moving, ended] = [isMoving(player), Boolean(player.moment?.ended)];
  const toggle = () => (isMoving(player) ? player.pause() : player.head("play"));
  const move = (steps: number) => player.head({ step: Math.max(0, player.step + steps) });

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const inside = (selector: string) => (event.target as Element).closest(selector);
      if (event.ctrlKey || event.metaKey || event.altKey || inside("input")) return;
      if (event.key === "ArrowLeft") move(-1);
      else if (event.key === "ArrowRight") move(1);
      else if (event.key === " " && !inside("button")) toggle();
      else return;
      event.preventDefault();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return (
    <div class="row transport">
      <Button label="Restart" enabled={player.step > 0} onClick={restart}>
        <Icon name="restart" />
      </Button>
      <Button label="Step back" enabled={player.step > 0} onClick={() => move(-1)}>
        <Icon name="back" />
      </Button>
      <Button primary enabled={!ended} onClick={toggle}>
        <Icon name={moving ? "pause" : "play"} />
        {moving ? "Pause" : "Play"}
      </Button>
      <Button label="Step forward" enabled={!ended} onClick={() => move(1)}>
        <Icon name="forward" />
      </Button>
      <Button
        label="Skip to the next solution"
        enabled={!ended}
        onClick={() => player.head("solution")}
      >
        <Icon name="skip" />
      </Button>
    </div>
  );
}

export function Watch({ query }: { query: Query }) {
  const player = usePlayer();
  const [search, setSearch] = useState(() => ({
    n: query.size(8),
    method: query.choice("method", METHODS, "marks"),
    step: query.number("step", 0),
  }));
  const [speed, setSpeed] = useState(4);
  const [pauseAtSolutions, setPauseAtSolutions] = useState(true);
  const { n, method } = search;
  const { moment, failure } = player;
  player.stepsPerSecond = speed;
  player.pauseAtSolutions = pauseAtSolutions;
  useLayoutEffect(() => player.load(search.n, search.method, search.step), [player, search]);
  useAddress("watch", { n, method, step: player.step || undefined }, isMoving(player));

  const [title, detail] = moment ? narrate(player.n, moment) : ["Loading…", ""];
  const kind = moment?.ended ? undefined : moment?.event?.kind;
  const tone = kind === "solution" ? "good" : kind ? TONES[kind] : "";
  return (
    <>
      {moment ? <Scene n={player.n} moment={moment} /> : <div />}
      <section class="panel" aria-label="Watch">
        <Problems messages={[...query.problems, ...(failure ? [sentence(failure)] : [])]} />
        <div
          class={`card narration ${tone}`}
          role="status"
          aria-live={isMoving(player) ? "off" : "polite"}
        >
          <h2>{title}</h2>
          <p>{detail}</p>
        </div>
        <div class="row">
          <Transport player={player} restart={() => setSearch({ n, method, step: 0 })} />
          <label class="speed">
            <span>{plural(speed, "step")} a second</span>
            <input
              type="range"
              aria-label="Speed"
              aria-valuetext={`${plural(speed, "step")} a second`}
              max={SPEEDS.length - 1}
              value={SPEEDS.indexOf(speed)}
              onInput={(event) => setSpeed(SPEEDS[event.currentTarget.valueAsNumber] ?? speed)}
            />
          </label>
        </div>
        <div class="row">
          <Size n={n} onChange={(n) => setSearch({ n, method, step: 0 })} />
          <Choice
            label="Method"
            options={METHODS}
            value={method}
            onChange={(method) => setSearch({ n, method, step: player.step })}
          />
          <label class="tick">
            <input
              type="checkbox"
              checked={pauseAtSolutions}
              onChange={() => setPauseAtSolutions(!pauseAtSolutions)}
            />
            Pause at solutions
          </label>
        </div>
        {moment && (
          <>
            <div class="inside">
              <State n={player.n} moment={moment} />
              <Code moment={moment} tone={tone} />
            </div>
            <Counters moment={moment} />
          </>
        )}
        <p class="keys">
          <kbd>Space</kbd> plays and pauses; <kbd>←</kbd> and <kbd>→</kbd> step. A × marks a square
          already tried.
        </p>
      </section>
    </>
  );
}
