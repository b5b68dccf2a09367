import { type ToolName, useExplorer } from "../explorer";
import { Button } from "../parts/Button";
import { Menu } from "../parts/Menu";
import type { Tools } from "../session/protocol";
import { Find } from "./Find";
import { SizeSlider } from "./SizeSlider";

export function Toolbar({ tools }: { tools: Tools }) {
  const { session } = useExplorer();
  const { can_undo, can_redo, tuned } = session.headline.value;
  const save = (name: string) =>
    session.ask("export", { name }).then((text) => download(name, text), session.report);
  return (
    <div class="toolbar">
      <div>
        <Button
          icon="undo"
          title="Undo"
          disabled={!can_undo}
          onClick={() => session.edit("undo")}
        />
        <Button
          icon="redo"
          title="Redo"
          disabled={!can_redo}
          onClick={() => session.edit("redo")}
        />
        <Button
          title="Back to the fitted tree; this can be undone"
          disabled={!tuned}
          onClick={() => session.edit("reset")}
        >
          Reset
        </Button>
        <Menu
          title="Auto-prune"
          choices={tools.auto_prune}
          onChoose={(method) => session.autoPrune(method)}
        />
        <Opener panel="size" text="Size" />
        <SizeSlider />
      </div>
      <div>
        <Opener panel="follow" text="Follow a row" />
        <Opener panel="columns" text="Columns" />
        <Opener panel="confusion" text="Confusion" />
      </div>
      <Find />
      <div class="last">
        <Opener panel="code" text="Copy as code" />
        <Menu title="Export" choices={tools.exports} onChoose={save} />
      </div>
    </div>
  );
}

function Opener({ panel: name, text }: { panel: ToolName; text: string }) {
  const explorer = useExplorer();
  const open = explorer.panel.value === name;
  return (
    <Button pressed={open} onClick={() => explorer.open(open ? null : name)}>
      {text}
    </Button>
  );
}

function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}
