import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon } from "./Icon";
import { stepFocus } from "./stepFocus";

interface Props {
  title: string;
  choices: [value: string, title: string][];
  onChoose(value: string): void;
}

export function Menu({ title, choices, onChoose }: Props) {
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
        onClick={() => setOpen(!open)}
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
          {choices.map(([value, text]) => (
            <button
              key={value}
              type="button"
              role="menuitem"
              tabIndex={-1}
              onClick={() => {
                close();
                onChoose(value);
              }}
            >
              {text}
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
