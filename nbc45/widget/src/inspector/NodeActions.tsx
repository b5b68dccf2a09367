/** What can be done to a node itself: naming, labelling, growing and merging. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { abridged } from "../format";
import { tr } from "../language";
import { Button } from "../parts/Button";
import { Menu } from "../parts/Menu";
import { isTest, type TreeNode } from "../session/nodes";

export function NodeActions({ node, partners }: { node: TreeNode; partners: number[] }) {
  const explorer = useExplorer();
  const { session } = explorer;
  const [naming, setNaming] = useState(false);
  const isLeaf = !isTest(node);
  const isNamed = isLeaf || naming || session.captions.value.has(node.id);
  const disabled = !session.tools?.has_train;
  const grow = (levels: number | null) => explorer.branchOut(node, "grow", { levels });
  const parent = session.nodes.value[node.parent];
  const merges = partners.map((sibling) => ({
    text: abridged(parent.edges[sibling - parent.first] ?? ""),
    async choose() {
      if (await session.edit("merge", { node: node.id, sibling })) explorer.inspect(parent);
    },
  }));
  return (
    <>
      {isNamed && <CaptionField node={node} part="name" title={tr("Name")} />}
      {isNamed && <CaptionField node={node} part="note" title={tr("Note")} />}
      {isLeaf && <Label node={node} />}
      <div class="actions">
        {!isNamed && (
          <Button look="outlined" onClick={() => setNaming(true)}>
            {tr("Name it")}
          </Button>
        )}
        {isLeaf && (
          <>
            <Button look="outlined" disabled={disabled} onClick={() => grow(1)}>
              {tr("Grow a level")}
            </Button>
            <Button look="outlined" disabled={disabled} onClick={() => grow(null)}>
              {tr("Grow fully")}
            </Button>
          </>
        )}
        {!disabled && merges.length > 0 && <Menu title={tr("Merge with")} groups={[merges]} />}
      </div>
    </>
  );
}

function Label({ node }: { node: TreeNode }) {
  const { session } = useExplorer();
  const relabel = (label: string | null) => session.edit("relabel", { node: node.id, label });
  return (
    <div class="entry">
      <span aria-hidden="true">{tr("Label")}</span>
      <select
        aria-label={tr("Label")}
        value={session.about.classes[node.label]}
        onChange={({ currentTarget }) => relabel(currentTarget.value)}
      >
        {session.about.classes.map((name) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      {node.relabelled > 0 && (
        <Button look="outlined" onClick={() => relabel(null)}>
          {tr("Take back the label")}
        </Button>
      )}
    </div>
  );
}

/** What is typed is kept on Enter, on leaving the field, and when the field itself goes. */
function CaptionField(props: { node: TreeNode; part: "name" | "note"; title: string }) {
  const { node, part, title } = props;
  const { session } = useExplorer();
  const [typed, setTyped] = useState<string | null>(null);
  const unsent = useRef<string | null>(null);
  const keep = async () => {
    const text = unsent.current;
    if (text === null) return;
    unsent.current = null;
    const made = await session.edit("name", { node: node.id, [part]: text });
    if (made && unsent.current === null) setTyped(null);
  };
  useLayoutEffect(() => () => void keep(), []);
  const Field = part === "note" ? "textarea" : "input";
  return (
    <div class="entry">
      <span aria-hidden="true">{title}</span>
      <Field
        aria-label={title}
        value={typed ?? session.captions.value.get(node.id)?.[part] ?? ""}
        onInput={({ currentTarget }: Event) => {
          unsent.current = (currentTarget as HTMLInputElement).value;
          setTyped(unsent.current);
        }}
        onBlur={keep}
        onKeyDown={(event: KeyboardEvent) => {
          if (event.key !== "Enter" || event.isComposing) return;
          if (!event.shiftKey) event.preventDefault();
          keep();
        }}
      />
    </div>
  );
}
