import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr } from "../language";
import { Button } from "../parts/Button";
import type { TreeNode } from "../session/nodes";

const USUAL_LEAVES = 8;

/** Puts the best subtree of a size in a node's place. */
export function Rebuild({ node }: { node: TreeNode }) {
  const explorer = useExplorer();
  const [text, setText] = useState(String(node.id ? USUAL_LEAVES / 2 : USUAL_LEAVES));
  if (!explorer.session.tools?.has_train) return null;
  const rebuild = () => explorer.rebuild(node.id, Number(text));
  return (
    <div class="actions">
      <label>
        {tr("Most leaves")}{" "}
        <input
          type="number"
          min={2}
          value={text}
          onInput={({ currentTarget }) => setText(currentTarget.value)}
          onKeyDown={({ key, repeat }) => key === "Enter" && !repeat && rebuild()}
        />
      </label>
      <Button
        look="outlined"
        title={tr("Put the best subtree of this size here, found on the training rows")}
        onClick={rebuild}
      >
        {node.id ? tr("Rebuild from here") : tr("Rebuild the tree")}
      </Button>
    </div>
  );
}
