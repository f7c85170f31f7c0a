import { useId, useState } from "preact/hooks";
import { LARGEST_SIZE, sizeProblem, wholeNumber } from "../address";
import { Button } from "./button";
import { Icon } from "./icon";

export function Size({ n, onChange }: { n: number; onChange(n: number): void }) {
  const id = useId();
  const [draft, setDraft] = useState<{ n: number; text: string; refused?: boolean }>();
  const { text, refused } = draft?.n === n ? draft : { text: String(n), refused: false };

  const choose = (text: string) => {
    const size = wholeNumber(text, 1, LARGEST_SIZE);
    setDraft(size === undefined ? { n, text, refused: true } : undefined);
    if (size !== undefined && size !== n) onChange(size);
  };

  return (
    <>
      <div class="field">
        <label for={id}>Size</label>
        <div class="stepper">
          <Button label="Smaller board" enabled={n > 1} onClick={() => choose(`${n - 1}`)}>
            <Icon name="minus" />
          </Button>
          <input
            id={id}
            inputMode="numeric"
            autocomplete="off"
            value={text}
            aria-invalid={refused}
            onInput={(event) => setDraft({ n, text: event.currentTarget.value })}
            onChange={(event) => choose(event.currentTarget.value)}
          />
          <Button label="Larger board" onClick={() => choose(`${n + 1}`)}>
            <Icon name="plus" />
          </Button>
        </div>
      </div>
      {refused && (
        <p class="problem" role="alert">
          {sizeProblem(text)}
        </p>
      )}
    </>
  );
}
