import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count } from "../format";
import { tr, trn } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { Scroller } from "../parts/Scroller";
import type { RowAt, RowList } from "../session/messages";
import type { TreeNode } from "../session/nodes";
import { distinct } from "../text/distinct";

const PAGE_OF_COLUMNS = 40;
const HEADING_WIDTH = 140;

export function RowsTab({ node }: { node: TreeNode }) {
  const explorer = useExplorer();
  const [of, setOf] = useState<RowAt["of"]>("validation");
  const [n_columns, setColumns] = useState(PAGE_OF_COLUMNS);
  const source = (name: RowAt["of"], title: string) => (
    <Button look="outlined" pressed={name === of} onClick={() => setOf(name)}>
      {title}
    </Button>
  );
  const follow = (position: number) => {
    explorer.followed.value = { at: { of, position } };
    explorer.open("follow");
  };
  return (
    <>
      <div class="actions">
        {source("validation", tr("Validation"))}
        {explorer.session.tools?.has_train && source("training", tr("Training"))}
      </div>
      <Answered answer={useAnswer("rows", { node: node.id, of, n_columns })}>
        {(list) => (
          <>
            <Count {...list} call={`rows(${node.id}, "${of}")`} />
            {list.total > 0 && list.columns.length < list.n_columns && (
              <Button look="outlined" onClick={() => setColumns(2 * n_columns)}>
                {tr("Show more than {shown} of the {all} columns", {
                  shown: count(list.columns.length),
                  all: count(list.n_columns),
                })}
              </Button>
            )}
            {list.total > 0 && <Table {...list} follow={follow} />}
          </>
        )}
      </Answered>
    </>
  );
}

function Count({ total, n_wrong, rows, call }: RowList & { call: string }) {
  if (!total) return <p class="muted">{tr("None of these rows reaches the node.")}</p>;
  return (
    <p class="muted">
      {trn(
        "{n} row, {wrong} misclassified.",
        "{n} rows; the {wrong} misclassified come first.",
        total,
        {
          wrong: count(n_wrong),
        },
      )}{" "}
      {rows.length < total &&
        tr("These are the first {n}; the method {call} gives all.", { n: rows.length, call })}
    </p>
  );
}

function Table({ columns, rows, follow }: RowList & { follow(position: number): void }) {
  const names = [tr("index"), tr("actual"), tr("predicted"), tr("share"), ...columns];
  return (
    <Scroller name={tr("Rows")}>
      <table class="rows">
        <thead>
          <tr>
            {distinct(names, HEADING_WIDTH).map((short, at) => (
              <th key={at} title={names[at]}>
                {short}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ position, index, actual, predicted, share, wrong, cells }) => (
            <tr key={position} class={wrong ? "wrong" : ""}>
              <th scope="row">
                <button
                  type="button"
                  class="link"
                  aria-label={tr("Follow row {index}", { index })}
                  onClick={() => follow(position)}
                >
                  {index}
                </button>
              </th>
              {[actual, predicted, String(+share.toPrecision(3)), ...cells].map((cell, at) => (
                <td key={at} title={cell}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
