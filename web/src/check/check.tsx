import { useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../controls/button";
import { Choice, Menu } from "../controls/choice";
import { JobStatus } from "../controls/status";
import type { Library } from "../engine/engine";
import { useJob } from "../engine/job";
import { NOTATIONS } from "../engine/types";
import { plural, quote } from "../words";
import { EMPTY_FORM, EXAMPLE, type Form, inputOf, optionsOf } from "./form";
import { Boards, Summary } from "./report";
import "./check.css";

/** A text box holding more characters than this makes the page sluggish. */
const LONGEST_EDITABLE = 200_000;

/** The form is too large for the address, so it waits here while another tab is open. */
let keptForm = EMPTY_FORM;

interface Props {
  form: Form;
  edit(changes: Partial<Form>): void;
}

function Input({ form, edit }: Props) {
  const onPaste = (event: ClipboardEvent) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (text.length <= LONGEST_EDITABLE) return;
    event.preventDefault();
    edit({ text: "", file: new File([text], "pasted text") });
  };
  const onDrop = (event: DragEvent) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    edit({ text: "", file });
  };
  const placeholder = form.file
    ? `Checking ${quote(form.file.name)}, ${plural(form.file.size, "byte")}.`
    : "Paste boards here, just as they were printed:\ngrids, lists of columns, JSON, coordinates…";
  return (
    <div class="field">
      <label for="boards">Your program’s output</label>
      <textarea
        id="boards"
        wrap="off"
        spellcheck={false}
        value={form.text}
        onInput={(event) => edit({ text: event.currentTarget.value, file: undefined })}
        {...{ placeholder, onPaste, onDrop }}
      />
    </div>
  );
}

function Hints({ form, edit }: Props) {
  const textField = (name: "size" | "queen", label: string) => (
    <div class="field">
      <label for={name}>{label}</label>
      <input
        id={name}
        placeholder="recognise"
        autocomplete="off"
        value={form[name]}
        onInput={(event) => edit({ [name]: event.currentTarget.value })}
      />
    </div>
  );
  // The checker's messages name the command's options, so the labels do too.
  return (
    <details>
      <summary>How to read it</summary>
      <div class="hints">
        {textField("size", "Board size (--size)")}
        <Menu
          label="Notation (--input-format)"
          options={["recognise", ...NOTATIONS]}
          value={form.notation}
          onChange={(notation) => edit({ notation })}
        />
        <Menu
          label="Counts from (--input-base)"
          options={["recognise", "0", "1"]}
          value={form.base}
          onChange={(base) => edit({ base })}
        />
        {textField("queen", "Queen (--input-queen)")}
      </div>
    </details>
  );
}

export function Check() {
  const [form, setForm] = useState(keptForm);
  keptForm = form;
  const picker = useRef<HTMLInputElement>(null);
  const edit = (changes: Partial<Form>) => setForm((form) => ({ ...form, ...changes }));
  // An empty list is an answer too, once its size is known.
  const ready = Boolean(form.file || form.text.trim() || (form.size && form.expect !== "any"));
  const checking = useJob(
    useMemo(
      () => (ready ? (library: Library) => library.check(inputOf(form), optionsOf(form)) : null),
      [form, ready],
    ),
  );
  const report = checking.latest;

  return (
    <>
      <section class="panel" aria-label="Input">
        <Input {...{ form, edit }} />
        <div class="row">
          <Button onClick={() => picker.current?.click()}>Open a file</Button>
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              edit({ text: "", file: currentTarget.files?.[0] });
              currentTarget.value = "";
            }}
          />
          <Button onClick={() => setForm(EXAMPLE)}>Show an example</Button>
          <Button enabled={form !== EMPTY_FORM} onClick={() => setForm(EMPTY_FORM)}>
            Clear
          </Button>
        </div>
        <Choice
          label="It should be"
          options={["any", "all", "unique"]}
          names={{ any: "some solutions", all: "all solutions", unique: "one of each class" }}
          value={form.expect}
          onChange={(expect) => edit({ expect })}
        />
        <Hints {...{ form, edit }} />
      </section>
      <section class="panel report" aria-label="Report" aria-busy={checking.status === "running"}>
        <JobStatus job={checking} doing="Checking" />
        <div role="status">
          {report && <Summary report={report} />}
          {!ready && (
            <div class="card verdict">
              <h2>Is your solver right?</h2>
              <p>
                Paste what it prints. You will see which boards are wrong and why, which are
                repeated or missing, and the likely mistake. Nothing leaves this page.
              </p>
            </div>
          )}
        </div>
        {report && <Boards report={report} />}
      </section>
    </>
  );
}
