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
      session.followReader();
      // Cards are sized to their text and answers hold Python's, so a new language starts afresh.
      let explorer: Explorer | undefined;
      const stop = session.speech.subscribe(({ language }) => {
        const panel = explorer?.panel.peek() ?? null;
        explorer = new Explorer(session);
        explorer.panel.value = panel;
        el.lang = language;
        render(
          <ExplorerContext.Provider key={language} value={explorer}>
            <Frame />
          </ExplorerContext.Provider>,
          el,
        );
      });
      return () => {
        stop();
        render(null, el);
      };
    },
  };
}
