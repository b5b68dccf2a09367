import { useExplorer } from "../explorer";

const LOOKING = [
  ["↑ ↓", "previous or next node"],
  ["← →", "fold or unfold; parent or child"],
  ["Enter", "inspect the node"],
  ["Shift + arrows", "pan; or drag"],
  ["+ −", "zoom; or Ctrl + wheel"],
  ["F", "fit"],
  ["0", "back to the root"],
  ["Esc", "close the panel"],
];
const EDITING = [
  ["P", "prune or restore the node"],
  ["Ctrl + Z", "undo; with Shift, redo"],
  ["/", "find"],
];

export function Help() {
  const live = useExplorer().session.tools !== null;
  return (
    <>
      <p>
        Click a node to inspect it. Ribbons are as wide as their training rows and coloured by
        class.
      </p>
      <p>
        <b>Folding</b> (the tab at a node's right) hides nodes and changes nothing.
      </p>
      {live && (
        <p>
          <b>Pruning</b> (the scissors) changes the model. The figure on the button is what a click
          would do: rows gained or lost for accuracy, otherwise the change in the score.
        </p>
      )}
      <h4>Keys</h4>
      <dl>
        {[...LOOKING, ...(live ? EDITING : [])].map(([keys, effect]) => (
          <div key={keys}>
            <dt>{keys}</dt>
            <dd>{effect}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}
