import { useEffect, useRef, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count } from "../format";

const TYPING_PAUSE_MS = 150;

/** Lights up the nodes that match; Enter goes from one to the next. */
export function Find() {
  const { session, view } = useExplorer();
  const [text, setText] = useState("");
  const [found, setFound] = useState<{ ids: number[]; at: number } | null>(null);
  const searched = useRef("");

  useEffect(() => {
    if (!text.trim()) {
      if (searched.current) view.light(null);
      searched.current = "";
      return setFound(null);
    }
    let wanted = true;
    const show = (ids: number[]) => {
      if (!wanted) return;
      setFound({ ids, at: 0 });
      view.light(ids);
      if (searched.current !== text) view.reveal(ids.slice(0, 1));
      searched.current = text;
    };
    const search = () => session.ask("find", { text: text.trim() }).then(show, session.report);
    const timer = setTimeout(search, TYPING_PAUSE_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [text, session.revision.value]);

  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey || !found?.ids.length) return;
    const at = (found.at + 1) % found.ids.length;
    setFound({ ...found, at });
    view.reveal([found.ids[at]]);
  };
  return (
    <div class="find">
      <input
        type="search"
        placeholder="Find…"
        aria-label="Find nodes by feature, value or class"
        title="Find nodes by feature, value or class. Enter goes to the next."
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <span class="muted" aria-live="polite">
        {found && (found.ids.length ? `${found.at + 1}/${count(found.ids.length)}` : "none")}
      </span>
    </div>
  );
}
