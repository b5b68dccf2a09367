/** A test that is being shaped: what it would do, where its gaps go, and the button that makes it. */

import { useLayoutEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, figure, percent, sum } from "../format";
import { tr } from "../language";
import { useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { ClassBar } from "../parts/ClassBar";
import type { Proposal } from "../session/messages";
import type { TreeNode } from "../session/nodes";
import type { Args } from "../session/protocol";

export type Gaps = Proposal["missing"];
type How = Omit<Args<"proposal">, "node" | "feature">;

export interface Subject {
  node: TreeNode;
  feature: string;
  /** Whether the node already tests this feature. */
  own: boolean;
  /** The class whose rate is shown. */
  event: number;
}

/** A drag asks one question at a time, and always ends with the last. */
export function useProposal({ node, feature }: Subject, how: How) {
  const [asked, setAsked] = useState(how);
  const answer = useAnswer("proposal", { node: node.id, feature, ...asked });
  const behind = JSON.stringify(asked) !== JSON.stringify(how);
  useLayoutEffect(() => {
    if (behind && answer.current) setAsked(how);
  });
  return { ...answer, current: answer.current && !behind };
}

/** The headings of `RateCells`. */
export function RateHeads({ event }: { event: number }) {
  const name = useExplorer().session.about.classes[event];
  return (
    <>
      <th colSpan={2}>{tr("rows")}</th>
      <th title={tr("The rate of {name} among the training rows", { name })}>{tr("rate")}</th>
    </>
  );
}

export function RateCells(props: { counts: number[]; tallest: number; event: number }) {
  const { counts, tallest, event } = props;
  const total = sum(counts);
  return (
    <>
      <td class="bars">
        <ClassBar counts={counts} share={Math.min(1, total / tallest)} />
      </td>
      <td>{count(total)}</td>
      <td>{total ? percent(counts[event] / total, 1) : "–"}</td>
    </>
  );
}

interface Props {
  subject: Subject;
  answer: ReturnType<typeof useProposal>;
  missing?: Gaps;
  setMissing(missing: Gaps): void;
  disabled: boolean;
  make(): void;
}

export function Conclusion({ subject, answer, missing, setMissing, disabled, make }: Props) {
  const { value: proposal, error } = answer;
  const choices: [Gaps, string][] = [
    ["shared", tr("are shared among the branches")],
    ["own", tr("get a branch of their own")],
    ...(proposal?.edges ?? []).map((branch, at): [Gaps, string] => [
      at,
      tr("join {branch}", { branch }),
    ]),
  ];
  const gaps = sum(proposal?.gaps ?? []);
  return (
    <>
      <label class="entry">
        <span>{tr("Gaps")}</span>
        <select
          value={String(missing ?? proposal?.missing ?? "shared")}
          onChange={({ currentTarget }) => setMissing(choices[currentTarget.selectedIndex][0])}
        >
          {choices.map(([choice, text]) => (
            <option key={choice} value={choice}>
              {text}
            </option>
          ))}
        </select>
      </label>
      {proposal && (
        <p class="muted">
          {gaps
            ? tr("Training rows with a gap here: {n}, at a rate of {rate}.", {
                n: count(gaps),
                rate: percent(proposal.gaps[subject.event] / gaps, 1),
              })
            : tr("No training row has a gap here.")}
        </p>
      )}
      <div class="actions">
        <Button look="primary" disabled={disabled} onClick={make}>
          {subject.own ? tr("Apply") : tr("Split here")}
        </Button>
        {proposal && !error && (
          <span class="muted answer" aria-busy={!answer.current}>
            {tr("gain {gain}, gain ratio {ratio}", {
              gain: figure(proposal.gain, 4),
              ratio: figure(proposal.gain_ratio, 4),
            })}
          </span>
        )}
      </div>
    </>
  );
}
