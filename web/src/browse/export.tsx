import { useMemo, useState } from "preact/hooks";
import { Button } from "../controls/button";
import { Choice, Menu } from "../controls/choice";
import { useSteady } from "../controls/patience";
import { JobStatus, Problems } from "../controls/status";
import type { Library } from "../engine/engine";
import { useJob } from "../engine/job";
import { FORMATS, type Format } from "../engine/types";
import { figure } from "../words";

/** More boards than this are a job for the command, which need not hold them in memory. */
const MOST_BOARDS = 100_000;
const PREVIEW_LENGTH = 4000;

const EXTENSIONS: Partial<Record<Format, string>> = {
  json: "json",
  csv: "csv",
  fen: "fen",
  svg: "svg",
};

function save(text: string, name: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

interface Props {
  n: number;
  unique: boolean;
  /** The page on show, once it is ready. */
  page: number | undefined;
  pageLength: number;
  total: bigint | undefined;
  format: Format;
  onFormat(format: Format): void;
}

export function Export({ n, unique, page, pageLength, total, format, onFormat }: Props) {
  const [scope, setScope] = useState<"page" | "all">("page");
  const [copied, setCopied] = useState<{ text: string; note: string }>();
  const all = scope === "all";
  const fits = total !== undefined && total <= MOST_BOARDS;
  const [wanted, length] = all ? [fits ? 1 : undefined, MOST_BOARDS] : [page, pageLength];
  const writing = useJob(
    useMemo(
      () => (wanted ? (it: Library) => it.pageText(n, unique, wanted, length, format) : null),
      [n, unique, wanted, length, format],
    ),
  );
  const text = writing.status === "done" ? writing.value : "";
  const shown = useSteady(text, text === "");

  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      setCopied({ text, note: "Copied." });
    } catch {
      setCopied({ text, note: "The browser did not allow copying. Save the file instead." });
    }
  };
  const name = `queens-${n}${unique ? "-unique" : ""}${all ? "" : `-page-${page}`}`;
  const command = `queens solve ${n}${unique ? " --unique" : ""} --format ${format}`;
  const tooMany = `This page saves up to ${figure(MOST_BOARDS)} boards, once it has counted them. For more, run: ${command}`;

  return (
    <section class="card export" aria-label="Copy or save">
      <div class="row">
        <Menu label="Format" options={FORMATS} value={format} onChange={onFormat} />
        <Choice
          label="Boards"
          options={["page", "all"]}
          names={{ page: "this page", all: "every page" }}
          value={scope}
          onChange={setScope}
        />
        <Button enabled={text !== ""} onClick={copy}>
          Copy
        </Button>
        <Button
          enabled={text !== ""}
          onClick={() => save(text, `${name}.${EXTENSIONS[format] ?? "txt"}`)}
        >
          Save
        </Button>
        <span role="status">{copied?.text === text && copied.note}</span>
      </div>
      <Problems messages={all && !fits ? [tooMany] : []} />
      <textarea
        readOnly
        wrap="off"
        aria-label="Preview"
        value={shown.length > PREVIEW_LENGTH ? `${shown.slice(0, PREVIEW_LENGTH)}…` : shown}
      />
      <JobStatus job={writing} doing="Writing" />
    </section>
  );
}
