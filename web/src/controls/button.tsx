import type { ComponentChildren } from "preact";

interface Props {
  onClick(): void;
  enabled?: boolean;
  primary?: boolean;
  /** The name of a button that shows only an icon. */
  label?: string;
  children: ComponentChildren;
}

/** Unlike a `disabled` button, this keeps the keyboard's focus when it has nothing left to do. */
export function Button({ onClick, enabled = true, primary, label, children }: Props) {
  return (
    <button
      type="button"
      class={primary ? "primary" : undefined}
      aria-disabled={!enabled}
      aria-label={label}
      title={label}
      onClick={() => enabled && onClick()}
    >
      {children}
    </button>
  );
}
