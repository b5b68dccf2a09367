import { useLayoutEffect, useRef } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr } from "../language";
import { TreeMap } from "../map/TreeMap";
import { Stage } from "../stage/Stage";
import { FAMILY } from "../text/measure";
import { Alerts, Banners } from "./Banners";
import { Footer } from "./Footer";
import { guardFocus, onFrameKey } from "./keyboard";
import { Panel } from "./Panel";
import { Scoreboard } from "./Scoreboard";
import { Toolbar } from "./Toolbar";

export function Frame() {
  const explorer = useExplorer();
  const { session, view, panel } = explorer;
  const frame = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => guardFocus(frame.current as HTMLElement), []);

  // The selection may come from Python or from another view.
  const selected = session.selected.value?.id;
  useLayoutEffect(() => {
    if (selected === undefined) {
      if (panel.peek() === "node") panel.value = null;
      return;
    }
    panel.value = "node";
    view.reveal([selected]);
  }, [selected]);

  // The picture for readers with no kernel is another output, hidden for as long as this one lives.
  const still = `.nbc45-still-${session.tools?.place.run}`;
  return (
    <div
      ref={frame}
      class="nbc45"
      role="group"
      aria-label={tr("Decision tree explorer")}
      style={{ fontFamily: FAMILY }}
      tabIndex={-1}
      onKeyDown={(event) => onFrameKey(event, explorer)}
    >
      <style>{`${still}, .jp-OutputArea-child:has(${still}) { display: none !important }`}</style>
      <Scoreboard />
      {session.tools && <Toolbar tools={session.tools} />}
      <Banners />
      <div class="body">
        <div class="tree">
          <Alerts />
          <Stage />
          {explorer.mapShown.value && <TreeMap />}
        </div>
        <Panel />
      </div>
      <Footer />
    </div>
  );
}
