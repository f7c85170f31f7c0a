import { Board, type Spot } from "../board/board";
import { range } from "../board/lines";
import type { Finding, Findings, Report } from "../engine/types";
import { figure, plural, sentence, where } from "../words";

/** Of a larger board, only the part at fault is shown, as text. */
const LARGEST_DRAWN = 64;

function Picture({ finding: { n, queens, clash, emptyRow } }: { finding: Finding }) {
  const emptySquares =
    emptyRow === null ? [] : range(n).map((column) => ({ row: emptyRow, column }));
  const spots = [...clash, ...emptySquares].map((square): Spot => ({ square, tone: "bad" }));
  const [first, second] = clash;
  const label = `Queens: ${queens.map(where).join("; ") || "none"}`;
  return (
    <Board {...{ n, queens, spots, label }} clashes={first && second ? [[first, second]] : []} />
  );
}

function Section({ kind, findings: { count, first } }: { kind: string; findings: Findings }) {
  if (count === 0) return null;
  return (
    <section>
      <h3>
        {plural(count, `${kind} board`)}
        {count > first.length && `; the first ${first.length}`}
      </h3>
      <ul class="gallery">
        {first.map((finding) =>
          finding.n > LARGEST_DRAWN ? (
            <li key={finding.text} class="wide">
              <pre>{finding.text}</pre>
            </li>
          ) : (
            <li key={finding.text}>
              {finding.n > 0 && <Picture finding={finding} />}
              {finding.line !== null && (
                <b>
                  Line {figure(finding.line)}, board {figure(finding.number ?? 0)}
                </b>
              )}
              <p>{sentence(finding.reason)}</p>
            </li>
          ),
        )}
      </ul>
    </section>
  );
}

function FirstBoards({ findings: { count, first } }: { findings: Findings }) {
  const boards = first.filter(({ n }) => n > 0 && n <= LARGEST_DRAWN);
  if (boards.length === 0) return null;
  return (
    <section>
      <h3>{count > first.length ? "The start of the input" : "The input"}, as it was read</h3>
      <ol class="gallery small">
        {boards.map((finding) => (
          <li key={finding.number}>
            <Picture finding={finding} />
            Board {finding.number}
          </li>
        ))}
      </ol>
    </section>
  );
}

export function Summary({ report }: { report: Report }) {
  return (
    <div class={`card verdict ${report.ok ? "good" : "bad"}`}>
      <h2>{sentence(report.summary).replace(/^Ok/, "OK")}</h2>
      {report.mistakes.map((mistake) => (
        <p key={mistake}>
          <b>Likely mistake:</b> {mistake}.
        </p>
      ))}
      <p class="reading">{sentence(report.reading)}</p>
    </div>
  );
}

export function Boards({ report }: { report: Report }) {
  return (
    <>
      <Section kind="wrong" findings={report.wrong} />
      <Section kind="duplicate" findings={report.duplicate} />
      <Section kind="missing" findings={report.missing} />
      <FirstBoards findings={report.read} />
    </>
  );
}
