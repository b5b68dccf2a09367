import { useEffect } from "preact/hooks";
import { useExplorer } from "../explorer";
import { figure } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Name } from "../parts/Name";
import { useShortened } from "../parts/useShortened";
import type { ColumnFacts } from "../session/messages";
import { isTest, lineage } from "../session/nodes";
import type { PanelKind } from "./kind";

export const columns: PanelKind = {
  title: () => tr("Columns"),
  place: "analyse",
  Content: Columns,
};

function Columns() {
  const answer = useAnswer("columns");
  return <Answered answer={answer}>{(columns) => <Table columns={columns} />}</Answered>;
}

function Table({ columns }: { columns: ColumnFacts[] }) {
  const { session, view } = useExplorer();
  const [shown, more] = useShortened(columns, 50);
  useEffect(() => () => view.light(null), []);
  const testing = (feature: number) => {
    const nodes = session.nodes.peek();
    const tests = nodes.filter((node) => node.feature === feature && isTest(node));
    return tests.map(({ id }) => id).filter((id) => lineage(nodes, id).length);
  };
  return (
    <>
      <p class="muted">
        {tr(
          "Importance is a column's share of the entropy that the tree removes. Point at a column to light up its nodes; click to go to the first.",
        )}
      </p>
      <table class="choices" onPointerLeave={() => view.light(null)}>
        <thead>
          <tr>
            <th class="wide">{tr("column")}</th>
            <th class="left">{tr("type")}</th>
            <th colSpan={2}>{tr("importance")}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ feature, kind, importance, used }) => (
            <tr key={feature} onPointerEnter={() => view.light(testing(feature))}>
              <td class="wide">
                <button
                  type="button"
                  onFocus={() => view.light(testing(feature))}
                  onBlur={() => view.light(null)}
                  onClick={() => view.reveal(testing(feature).slice(0, 1))}
                >
                  <Name of="features" at={feature} room={132} />
                </button>
              </td>
              <td class="left muted">{kind}</td>
              <td>
                <span class="meter">
                  <span
                    style={{ width: `${(100 * importance) / (columns[0].importance || 1)}%` }}
                  />
                </span>
              </td>
              <td>{used ? figure(importance) : <span class="muted">{tr("unused")}</span>}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </>
  );
}
