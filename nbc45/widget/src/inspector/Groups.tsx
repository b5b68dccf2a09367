import { useMemo, useRef, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { sum } from "../format";
import { tr, trn } from "../language";
import { Button } from "../parts/Button";
import { useShortened } from "../parts/useShortened";
import type { NominalChart } from "../session/messages";
import { byRate, isSameGrouping, joined, separated } from "./grouping";
import { Conclusion, type Gaps, RateCells, RateHeads, type Subject, useProposal } from "./Proposal";

const FIRST_SHOWN = 15;

interface Props {
  subject: Subject;
  chart: NominalChart;
}

/** Categories in order of rate, which are grouped by picking them or by dragging one onto another. */
export function Groups({ subject, chart: { values, counts, branches: before } }: Props) {
  const explorer = useExplorer();
  const { node, feature, own, event } = subject;
  const [branches, setBranches] = useState(before);
  const [picked, setPicked] = useState<ReadonlySet<number>>(new Set());
  const [target, setTarget] = useState<number | null>(null);
  /** Gaps that join a branch follow one of its categories through any regrouping. */
  const [gaps, setGaps] = useState<Gaps>();
  const lastPicked = useRef(0);
  const dragged = useRef<ReadonlySet<number> | null>(null);

  const groups = useMemo(() => byRate(branches, counts, event), [branches, counts, event]);
  const order = groups.flatMap(({ members }) => members);
  const [shown, more] = useShortened(order, FIRST_SHOWN);
  const regrouped = !isSameGrouping(branches, before);
  const places = new Map(groups.map(({ branch }, place) => [branch, place]));
  const positions = regrouped ? branches.map((branch) => places.get(branch)) : before;
  const missing = typeof gaps === "number" ? positions[gaps] : gaps;
  const listed = groups.map(({ members }) => members.map((at) => values[at]));
  const how = { groups: regrouped ? listed : undefined, missing };
  const answer = useProposal(subject, how);

  const regroup = (branches: number[]) => {
    setBranches(branches);
    setPicked(new Set());
  };
  const pick = (at: number, isRange: boolean) => {
    const ends = [at, isRange ? lastPicked.current : at].map((end) => order.indexOf(end));
    const range = new Set(order.slice(Math.min(...ends), Math.max(...ends) + 1));
    const kept = [...picked].filter((each) => !range.has(each));
    setPicked(new Set(picked.has(at) ? kept : [...kept, ...range]));
    lastPicked.current = at;
  };
  // JupyterLab would take a drag that reached it for one of a file or a cell.
  const dragOf = (at: number) => ({
    onDragStart(drag: DragEvent) {
      drag.stopPropagation();
      drag.dataTransfer?.setData("application/x-nbc45-category", "");
      dragged.current = picked.has(at) ? picked : new Set([at]);
    },
    onDragEnd() {
      dragged.current = null;
      setTarget(null);
    },
  });
  const dropOn = (branch: number) => {
    const accept = (drag: DragEvent) => {
      if (!dragged.current) return;
      drag.preventDefault();
      drag.stopPropagation();
      setTarget(drag.type === "drop" ? null : branch);
      if (drag.type === "drop") regroup(joined(branches, dragged.current, branch));
    };
    return { onDragEnter: accept, onDragOver: accept, onDrop: accept };
  };
  const tallest = groups.reduce((most, group) => Math.max(most, sum(group.counts)), 0);
  const inSight = new Set(shown);
  return (
    <>
      <p class="muted">
        {tr("Drag a value onto another, or pick several. Shift picks all those between.")}
      </p>
      <table class="groups" aria-label={tr("Groups")}>
        <thead>
          <tr>
            <th class="wide">{tr("value")}</th>
            <RateHeads event={event} />
          </tr>
        </thead>
        {groups
          .filter(({ members }) => inSight.has(members[0]))
          .map(({ branch, members, counts: pooled }) => (
            <tbody key={branch} class={branch === target ? "target" : ""} {...dropOn(branch)}>
              {members.length > 1 && (
                <tr class="pooled">
                  <td class="wide">
                    {trn("Group of {n} value", "Group of {n} values", members.length)}
                  </td>
                  <RateCells counts={pooled} {...{ tallest, event }} />
                </tr>
              )}
              {members
                .filter((at) => inSight.has(at))
                .map((at) => (
                  <tr key={at} draggable {...dragOf(at)}>
                    <td class="wide">
                      <label>
                        <input
                          type="checkbox"
                          checked={picked.has(at)}
                          onClick={({ shiftKey }) => pick(at, shiftKey)}
                        />
                        {values[at]}
                      </label>
                    </td>
                    <RateCells counts={counts[at]} {...{ tallest, event }} />
                  </tr>
                ))}
            </tbody>
          ))}
      </table>
      {more}
      <div class="actions">
        <Button
          look="outlined"
          disabled={picked.size < 2}
          onClick={() => regroup(joined(branches, picked))}
        >
          {tr("Group")}
        </Button>
        <Button
          look="outlined"
          disabled={!picked.size}
          onClick={() => regroup(separated(branches, picked))}
        >
          {tr("Separate")}
        </Button>
        <Button onClick={() => setPicked(new Set(order.filter((at) => !picked.has(at))))}>
          {picked.size ? tr("Pick the others") : tr("Pick all")}
        </Button>
      </div>
      <Conclusion
        {...{ subject, answer, missing }}
        setMissing={(to) => setGaps(typeof to === "number" ? positions.indexOf(to) : to)}
        disabled={own && !regrouped && missing === undefined}
        make={() => explorer.branchOut(node, "split", { feature, ...how })}
      />
      {answer.error && <p class="problem">{answer.error}</p>}
    </>
  );
}
