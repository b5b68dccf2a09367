import { useEffect, useRef, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count } from "../format";
import { tr } from "../language";
import { Matches } from "./matches";

const TYPING_PAUSE_MS = 150;

/** Lights up the nodes that match. Enter goes to the next, and with Shift to the previous. */
export function Find() {
  const { session, view } = useExplorer();
  // What an input method is still composing is not searched for.
  const [text, setText] = useState("");
  const [found, setFound] = useState<Matches | null>(null);
  const last = useRef<{ text: string; found: Matches } | null>(null);
  const keep = (found: Matches) => {
    last.current = { text, found };
    setFound(found);
  };

  useEffect(() => {
    if (!text) {
      if (last.current) view.light(null);
      last.current = null;
      return setFound(null);
    }
    let wanted = true;
    const show = (ids: number[]) => {
      if (!wanted) return;
      const before = last.current?.text === text ? last.current.found : null;
      keep(before?.renewed(ids) ?? new Matches(ids));
      view.light(ids);
      if (!before) view.reveal(ids.slice(0, 1));
    };
    const search = () => session.ask("find", { text }).then(show, session.report);
    const timer = setTimeout(search, last.current?.text === text ? 0 : TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text, session.revision.value]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!found?.ids.length || last.current?.text !== text) return;
    const next = found.stepped(event.shiftKey ? -1 : 1);
    keep(next);
    view.reveal([next.ids[next.at]]);
  };
  const take = (event: Event) => {
    if (!(event as InputEvent).isComposing)
      setText((event.target as HTMLInputElement).value.trim());
  };
  return (
    <div class="find">
      <input
        type="search"
        placeholder={tr("Find…")}
        aria-label={tr("Find nodes by feature, value or class")}
        title={tr(
          "Find nodes by feature, value or class. Enter goes to the next, and Shift+Enter back.",
        )}
        onInput={take}
        onCompositionEnd={take}
        onKeyDown={onKeyDown}
      />
      <span class="muted" aria-live="polite">
        {found &&
          (found.ids.length
            ? `${Math.max(found.at, 0) + 1}/${count(found.ids.length)}`
            : tr("none"))}
      </span>
    </div>
  );
}
