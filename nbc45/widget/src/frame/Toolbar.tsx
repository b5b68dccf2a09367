import { type Explorer, type PanelName, useExplorer } from "../explorer";
import { tr } from "../language";
import * as PANELS from "../panels/all";
import type { PanelKind } from "../panels/kind";
import { Button } from "../parts/Button";
import { type Choice, Menu } from "../parts/Menu";
import type { Tools } from "../session/protocol";
import { ExportMenu } from "./ExportMenu";
import { Find } from "./Find";
import { SizeSlider } from "./SizeSlider";

const ANALYSES = ["analyse", "workings", "history"] as const;

/** Ways to a smaller tree on the left; ways to look at it and take it away on the right. */
export function Toolbar({ tools }: { tools: Tools }) {
  const explorer = useExplorer();
  const { session } = explorer;
  const { can_undo, can_redo, tuned } = session.headline.value;
  const pruners = tools.auto_prune.map(({ title, method, ties }) => ({
    text: title,
    choose: () => session.autoPrune(method, ties),
  }));
  const reset = {
    text: tr("Reset to the fitted tree"),
    choose: () => session.edit("reset"),
    disabled: !tuned,
  };
  return (
    <div class="toolbar">
      <div>
        <Button
          icon="undo"
          title={tr("Undo")}
          disabled={!can_undo}
          onClick={() => session.edit("undo")}
        />
        <Button
          icon="redo"
          title={tr("Redo")}
          disabled={!can_redo}
          onClick={() => session.edit("redo")}
        />
        <Menu title={tr("Auto-prune")} groups={[pruners, [reset]]} />
      </div>
      <div>
        {openers(explorer, "toolbar").map(({ text, choose, checked }) => (
          <Button key={text} pressed={checked} onClick={choose}>
            {text}
          </Button>
        ))}
        <SizeSlider />
      </div>
      <div class="last">
        <Find />
        <Menu title={tr("Analyse")} groups={ANALYSES.map((place) => openers(explorer, place))} />
        <ExportMenu panels={openers(explorer, "export")} files={tools.exports} />
      </div>
    </div>
  );
}

function openers(explorer: Explorer, at: PanelKind["place"]): Choice[] {
  return Object.entries(PANELS)
    .filter(([, { place, offered }]) => place === at && (offered?.(explorer) ?? true))
    .map(([name, { title }]) => {
      const checked = explorer.panel.value === name;
      const closes = checked && at === "toolbar";
      return {
        text: title(),
        checked,
        choose: () => explorer.open(closes ? null : (name as PanelName)),
      };
    });
}
