import type { ComponentChildren } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  onClick(event: MouseEvent): void;
  children?: ComponentChildren;
  icon?: IconName;
  /** The tooltip, and the name of a button that has no text. */
  title?: string;
  look?: "plain" | "outlined" | "primary";
  disabled?: boolean;
  pressed?: boolean;
}

/** Disabled, it keeps the focus, which would otherwise fall to the notebook and its shortcuts. */
export function Button({ onClick, children, icon, title, look, disabled, pressed }: Props) {
  return (
    <button
      type="button"
      class={`button ${look ?? "plain"}`}
      title={title}
      aria-label={children ? undefined : title}
      aria-disabled={disabled}
      aria-pressed={pressed}
      onClick={disabled ? undefined : onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}
