// Buttons and fields.

import type { Signal } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { reporting } from "../notice";

const ICONS = {
  first: "M7 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  last: "M17 5v14M6 5l7 7-7 7",
  flip: "M8 19V5L4 9M16 5v14l4-4",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 20h6M9 16c0-3-3-3-3-7a6 6 0 0 1 12 0c0 4-3 4-3 7z",
  resign: "M6 21V4h12l-3 4 3 4H6",
  add: "M12 5v14M5 12h14",
  look: "M15 15l5 5M10 4a6 6 0 1 0 .01 0",
  edit: "M4 20l1-5L16 4l4 4L9 19z",
};

interface ButtonProps {
  action: () => unknown;
  children: ComponentChildren;
  icon?: keyof typeof ICONS;
  disabled?: boolean;
  isMain?: boolean;
}

/** An error of its action becomes the notice. */
export function Button({ action, children, icon, disabled, isMain }: ButtonProps): JSX.Element {
  const kind = icon ? "tool" : isMain ? "main" : "plain";
  return (
    <button type="button" class={kind} disabled={disabled} onClick={() => reporting(action)}>
      {icon && (
        <svg viewBox="0 0 24 24" aria-hidden="true">
          <path d={ICONS[icon]} />
        </svg>
      )}
      {children}
    </button>
  );
}

interface FieldProps<T> {
  label: string;
  value: Signal<T>;
}

export function Select<T extends string>(
  props: FieldProps<T> & { options: Record<T, string> },
): JSX.Element {
  const { label, value, options } = props;
  return (
    <label>
      <span>{label}</span>
      <select value={value.value} onChange={(it) => (value.value = it.currentTarget.value as T)}>
        {Object.entries<string>(options).map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Toggle({ label, value }: FieldProps<boolean>): JSX.Element {
  return (
    <label>
      <span>{label}</span>
      <input type="checkbox" checked={value.value} onChange={() => (value.value = !value.value)} />
    </label>
  );
}
