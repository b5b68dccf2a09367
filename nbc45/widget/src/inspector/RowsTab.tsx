import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { capitalized, count, counted } from "../format";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { Scroller } from "../parts/Scroller";
import type { Rows } from "../session/answers";
import type { TreeNode } from "../session/nodes";

export function RowsTab({ node }: { node: TreeNode }) {
  const { tools } = useExplorer().session;
  const sources = tools?.has_train ? ["validation", "training"] : ["validation"];
  const [of, setOf] = useState(sources[0]);
  return (
    <>
      <div class="actions">
        {sources.map((source) => (
          <Button
            key={source}
            look="outlined"
            pressed={source === of}
            onClick={() => setOf(source)}
          >
            {capitalized(source)}
          </Button>
        ))}
      </div>
      <Answered answer={useAnswer("rows", { node: node.id, of })}>
        {(rows) => <Table {...rows} call={`ex.rows(${node.id}, "${of}")`} />}
      </Answered>
    </>
  );
}

function Table({ total, n_wrong, columns, rows, call }: Rows & { call: string }) {
  if (!total) return <p class="muted">None of these rows reaches the node.</p>;
  return (
    <>
      <p class="muted">
        {counted(total, "row")}; the {count(n_wrong)} misclassified come first.
        {rows.length < total && ` These are the first ${rows.length}: ${call} has all.`}
      </p>
      <Scroller name="Rows">
        <table class="rows">
          <thead>
            <tr>
              <th>index</th>
              {columns.map((name, at) => (
                <th key={at} title={name}>
                  {name}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map(({ index, wrong, cells }, row) => (
              <tr key={row} class={wrong ? "wrong" : ""}>
                <th scope="row">{index}</th>
                {cells.map((cell, at) => (
                  <td key={at} title={cell}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}
