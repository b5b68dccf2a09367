import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";
import { stepFocus } from "./stepFocus";

export interface Choice {
  text: string;
  choose(): unknown;
  disabled?: boolean;
  /** Whether it is what shows now. */
  checked?: boolean;
}

interface Props {
  title: string;
  groups: Choice[][];
  onOpen?(): void;
}

/** A button and its choices, with a line between groups. */
export function Menu({ title, groups, onOpen }: Props) {
  const [open, setOpen] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => list.current?.querySelector("button")?.focus(), [open]);

  const close = () => {
    opener.current?.focus();
    setOpen(false);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    stepFocus(event, "ArrowUp", "ArrowDown");
    if (event.key !== "Escape") return;
    event.stopPropagation();
    close();
  };
  const onFocusOut = ({ relatedTarget }: FocusEvent) => {
    if (!opener.current?.parentElement?.contains(relatedTarget as Node)) setOpen(false);
  };
  return (
    <div class="menu">
      <button
        ref={opener}
        type="button"
        class="button plain"
        aria-haspopup="menu"
        aria-expanded={open}
        onClick={() => {
          if (!open) onOpen?.();
          setOpen(!open);
        }}
      >
        {title}
        <Icon name="down" />
      </button>
      {open && (
        <div
          ref={list}
          role="menu"
          aria-label={title}
          onKeyDown={onKeyDown}
          onFocusOut={onFocusOut}
        >
          {groups.flatMap((group) =>
            group.map(({ text, choose, disabled, checked }, at) => (
              <button
                key={text}
                type="button"
                role="menuitem"
                class={at ? undefined : "first"}
                tabIndex={-1}
                aria-disabled={disabled}
                aria-current={checked}
                onClick={() => {
                  if (disabled) return;
                  close();
                  choose();
                }}
              >
                {text}
              </button>
            )),
          )}
        </div>
      )}
    </div>
  );
}
