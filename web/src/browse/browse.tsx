import { useCallback, useState } from "preact/hooks";
import { address, type Query, useAddress, wholeNumber } from "../address";
import { Board } from "../board/board";
import { Button } from "../controls/button";
import { Choice } from "../controls/choice";
import { Icon } from "../controls/icon";
import { Size } from "../controls/size";
import { JobStatus, Problems } from "../controls/status";
import type { Library } from "../engine/engine";
import { COUNT_PATIENCE, useJob } from "../engine/job";
import { FORMATS, type Square } from "../engine/types";
import { figure, plural } from "../words";
import { Export } from "./export";
import "./browse.css";

const PAGE_LENGTH = 12;

function Gallery({ page, boards }: { page: number; boards: Square[][] }) {
  return (
    <ol class={(boards[0]?.length ?? 0) > 12 ? "gallery large" : "gallery"} aria-label="Solutions">
      {boards.map((queens, index) => {
        const number = figure((page - 1) * PAGE_LENGTH + index + 1);
        const [n, columns] = [queens.length, queens.map(({ column }) => column).join(" ")];
        return (
          <li key={number}>
            <a href={address("play", { n, queens })} title="Open in Play">
              <Board n={n} queens={queens} label="Solution" />
              <b>{number}</b> <span>{columns}</span>
            </a>
          </li>
        );
      })}
    </ol>
  );
}

function Pager(props: { page: number; last: number | undefined; onChange(page: number): void }) {
  const { page, last, onChange } = props;
  const [draft, setDraft] = useState<string>();
  const jump = (text: string) => {
    setDraft(undefined);
    onChange(Math.min(wholeNumber(text, 1, Number.MAX_SAFE_INTEGER) ?? page, last ?? Infinity));
  };
  return (
    <div class="field pager">
      <label for="page">Page{last !== undefined && ` (of ${figure(last)})`}</label>
      <div class="stepper">
        <Button label="Previous page" enabled={page > 1} onClick={() => jump(`${page - 1}`)}>
          <Icon name="back" />
        </Button>
        <input
          id="page"
          inputMode="numeric"
          autocomplete="off"
          value={draft ?? page}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onChange={(event) => jump(event.currentTarget.value)}
        />
        <Button
          label="Next page"
          enabled={page < (last ?? Infinity)}
          onClick={() => jump(`${page + 1}`)}
        >
          <Icon name="forward" />
        </Button>
      </div>
    </div>
  );
}

export function Browse({ query }: { query: Query }) {
  const [{ n, show, page }, setView] = useState(() => ({
    n: query.size(8),
    show: query.choice("show", ["all", "unique"], "all"),
    page: query.number("page", 1),
  }));
  const [format, setFormat] = useState(() => query.choice("format", FORMATS, "grid"));
  useAddress("browse", { n, show, page, format });

  const unique = show === "unique";
  const counting = useJob(
    useCallback((library: Library) => library.countListing(n, unique), [n, unique]),
    COUNT_PATIENCE,
  );
  const listing = useJob(
    useCallback(
      async (library: Library) => ({
        page,
        boards: await library.page(n, unique, page, PAGE_LENGTH),
      }),
      [n, unique, page],
    ),
  );
  const total = counting.status === "done" ? counting.value : undefined;
  const last =
    total === undefined ? undefined : Math.max(1, Math.ceil(Number(total) / PAGE_LENGTH));
  const [one, many] = unique ? ["symmetry class", "symmetry classes"] : ["solution", "solutions"];
  const heading = total === undefined ? `The ${many}` : plural(total, one, many);

  return (
    <>
      <div class="row toolbar">
        <div class="heading" role="status">
          <h2>
            {heading} for {plural(n, "queen")}
          </h2>
          <p>
            {unique
              ? "Rotations and reflections of a solution count as one."
              : "In the order that backtracking finds them."}
          </p>
        </div>
        <Size n={n} onChange={(n) => setView({ n, show, page: 1 })} />
        <Choice
          label="Show"
          options={["all", "unique"]}
          names={{ unique: "one of each class" }}
          value={show}
          onChange={(show) => setView({ n, show, page: 1 })}
        />
        <Pager page={page} last={last} onChange={(page) => setView({ n, show, page })} />
      </div>
      <div class="boards" aria-busy={listing.status === "running"}>
        <Problems messages={query.problems} />
        <JobStatus job={counting} doing="Counting" />
        <JobStatus job={listing} doing="Listing" />
        {listing.latest && <Gallery {...listing.latest} />}
        {listing.status === "done" && listing.value.boards.length === 0 && (
          <p>{page === 1 ? "There is nothing to show." : "The list ends before this page."}</p>
        )}
      </div>
      <Export
        {...{ n, unique, total, format }}
        page={listing.status === "done" ? page : undefined}
        pageLength={PAGE_LENGTH}
        onFormat={setFormat}
      />
    </>
  );
}
