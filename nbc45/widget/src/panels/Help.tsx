import { useExplorer } from "../explorer";
import { tr } from "../language";
import type { PanelKind } from "./kind";

export const help: PanelKind = { title: () => tr("Help"), Content: Help };

function Help() {
  const live = useExplorer().session.tools !== null;
  const looking = [
    ["↑ ↓", tr("previous or next node")],
    ["← →", tr("fold or unfold; parent or child")],
    ["Enter", tr("inspect the node")],
    ["Shift + ← ↑ → ↓", tr("pan; or drag")],
    ["+ −", tr("zoom; or Ctrl + wheel")],
    ["F", tr("fit")],
    ["0", tr("back to the root")],
    ["Esc", tr("close the panel")],
  ];
  const editing = [
    ["P", tr("prune or restore the outlined node")],
    ["Ctrl + Z", tr("undo; with Shift, redo")],
    ["/", tr("find")],
  ];
  return (
    <>
      <p>
        {tr(
          "Click a node to inspect it. Ribbons are as wide as their training rows and coloured by class.",
        )}
      </p>
      <p>
        {tr(
          "The map has every node, as wide as its rows, with the root at the top. Click to go to one.",
        )}
      </p>
      <p>{tr("Folding (the tab at a node's right) hides nodes and changes nothing.")}</p>
      {live && (
        <p>
          {tr(
            "Pruning (the scissors) changes the model. The figure on the button is what a click would do: rows gained or lost for accuracy, otherwise the change in the score.",
          )}
        </p>
      )}
      <h4>{tr("Keys")}</h4>
      <dl>
        {[...looking, ...(live ? editing : [])].map(([keys, effect]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
