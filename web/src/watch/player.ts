/** Drives a trace in a worker: one short move at a time, so that any of them can be the last. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { Engine, messageOf } from "../engine/engine";
import type { Method, Moment } from "../engine/types";

/** Where the player is heading. */
export type Goal = { step: number } | "play" | "solution";

/** The most steps in one move: a few hundredths of a second's work. */
const STRIDE = 1_000_000;

export function stepOf({ tried, rejected, placed, takenBack, solutions }: Moment): number {
  return tried + rejected + placed + takenBack + solutions;
}

export class Player {
  n = 0;
  moment?: Moment;
  /** With none, the player is paused. */
  goal?: Goal;
  failure?: string;
  stepsPerSecond = 1;
  pauseAtSolutions = true;

  private readonly engine = new Engine();
  private wanted?: { n: number; method: Method };
  private working = false;
  /** Where the worker is, which is past the moment shown if a move was called off. */
  private reached?: Moment;
  /** The time up to which playing has taken its steps. */
  private playedTo = 0;

  constructor(private readonly onChange: () => void) {}

  /** The step shown, or soon to be shown. */
  get step(): number {
    if (typeof this.goal === "object") return this.goal.step;
    return this.moment ? stepOf(this.moment) : 0;
  }

  load(n: number, method: Method, step: number): void {
    this.wanted = { n, method };
    this.head({ step });
  }

  /** Stays at the moment shown, even if a move is under way. */
  pause(): void {
    this.head({ step: this.moment ? stepOf(this.moment) : 0 });
  }

  head(goal: Goal): void {
    this.goal = goal;
    this.playedTo = performance.now() - 1000 / this.stepsPerSecond;
    this.onChange();
    if (!this.working) void this.work();
  }

  close(): void {
    this.goal = undefined;
    this.engine.stop();
  }

  private async work(): Promise<void> {
    this.working = true;
    try {
      const library = await this.engine.library;
      while (this.wanted || this.goal) {
        const { wanted, goal, reached } = this;
        if (wanted) {
          this.wanted = undefined;
          this.moment = this.reached = await library.startTrace(wanted.n, wanted.method);
          this.n = wanted.n;
        } else if (goal && reached) {
          const steps = this.stepsTowards(goal, reached);
          if (steps === 0 && goal === "play") {
            await new Promise(requestAnimationFrame);
            continue;
          }
          const stop = goal === "solution" || (goal === "play" && this.pauseAtSolutions);
          const next = await library.moveTrace(steps, stop);
          this.reached = next;
          if (this.goal !== goal) continue;
          const solved = stop && next.event?.kind === "solution";
          const arrived = typeof goal === "object" && stepOf(next) === goal.step;
          if (arrived || solved || next.ended) this.goal = undefined;
          this.moment = next;
        }
        this.onChange();
      }
    } catch (error) {
      this.failure = messageOf(error);
      this.goal = undefined;
      this.onChange();
    }
    this.working = false;
  }

  private stepsTowards(goal: Goal, moment: Moment): number {
    if (goal === "solution") return STRIDE;
    if (goal !== "play") return Math.max(-STRIDE, Math.min(STRIDE, goal.step - stepOf(moment)));
    // At most one move a frame, and no rush to catch up after the tab has been hidden.
    const [now, stepTime] = [performance.now(), 1000 / this.stepsPerSecond];
    const owed = Math.min(now - this.playedTo, Math.max(stepTime, 50));
    if (owed < Math.max(stepTime, 15)) return 0;
    this.playedTo = now - (owed % stepTime);
    return Math.floor(owed / stepTime);
  }
}

export function usePlayer(): Player {
  const [, redraw] = useState({});
  const player = useMemo(() => new Player(() => redraw({})), []);
  useEffect(() => () => player.close(), [player]);
  return player;
}
