import { render } from "preact";
import { Explorer, ExplorerContext } from "./explorer";
import { Frame } from "./frame/Frame";
import { isRelic } from "./session/link";
import type { Model } from "./session/protocol";
import { Session } from "./session/session";
import "./styles/base.css";
import "./styles/frame.css";
import "./styles/stage.css";
import "./styles/map.css";
import "./styles/panels.css";
import "./styles/tables.css";
import "./styles/teaching.css";
import "./styles/shaping.css";
import "./styles/segments.css";

/** anywidget calls this once for each widget, then `render` once for each of its views. */
export default function widget() {
  let session: Session;
  return {
    initialize({ model }: { model: Model }) {
      session = new Session(model);
    },
    async render({ model, el }: { model: Model; el: HTMLElement }) {
      // A relic may have missed edits and can make none, so the notebook's picture stands for it.
      if (await isRelic(model)) return;
      session.versions?.show();
      render(
        <ExplorerContext.Provider value={new Explorer(session)}>
          <Frame />
        </ExplorerContext.Provider>,
        el,
      );
      return () => render(null, el);
    },
  };
}
