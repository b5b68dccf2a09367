import { useState } from "preact/hooks";
import { count, sum } from "../format";
import { tr } from "../language";
import { Button } from "../parts/Button";
import { ClassBar } from "../parts/ClassBar";
import { useShortened } from "../parts/useShortened";
import type { NominalChart } from "../session/messages";

interface Props {
  chart: NominalChart;
  /** Whether the node already tests this feature. */
  own: boolean;
  split(how: { groups?: string[][] }): void;
}

/** Class bars for each value. Giving values one branch number groups them. */
export function NominalSplit({ chart: { values, counts, branches: before }, own, split }: Props) {
  const [branches, setBranches] = useState(before.map((branch) => branch + 1));
  const [shown, more] = useShortened(values, 12);
  const tallest = Math.max(...counts.map(sum));
  const regrouped = branches.some((branch, at) => branch !== before[at] + 1);
  const groups = () =>
    [...new Set(branches)]
      .sort((a, b) => a - b)
      .map((branch) => values.filter((_, at) => branches[at] === branch));
  return (
    <>
      <table>
        <thead>
          <tr>
            <th class="wide">{tr("value")}</th>
            <th colSpan={2}>{tr("rows by class")}</th>
            <th>{tr("branch")}</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((value, at) => (
            <tr key={value}>
              <td class="wide" title={value}>
                {value}
              </td>
              <td class="bars">
                <ClassBar counts={counts[at]} share={sum(counts[at]) / tallest} />
              </td>
              <td>{count(sum(counts[at]))}</td>
              <td>
                <input
                  type="number"
                  min={1}
                  aria-label={tr("Branch of {value}", { value })}
                  value={branches[at]}
                  onInput={({ currentTarget: { valueAsNumber } }) =>
                    valueAsNumber >= 0 && setBranches(branches.with(at, valueAsNumber))
                  }
                />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      <div class="actions">
        <Button
          look="primary"
          disabled={own && !regrouped}
          onClick={() => split(regrouped ? { groups: groups() } : {})}
        >
          {own || regrouped ? tr("Group") : tr("Split here")}
        </Button>
        <span class="muted">{tr("Values with one number share a branch.")}</span>
      </div>
    </>
  );
}
