import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr } from "../language";
import { Button } from "../parts/Button";
import type { Explanation } from "../session/messages";
import { isTest, type TreeNode } from "../session/nodes";
import { Bands } from "./Bands";
import { Groups } from "./Groups";

/** The controls for a test on one feature. Ordered categories take either bands or groups. */
export function Shaping(props: { node: TreeNode; feature: string; explanation: Explanation }) {
  const { node, feature } = props;
  const { numeric, nominal, branches } = props.explanation;
  const { about } = useExplorer().session;
  const [prefersGroups, setPrefersGroups] = useState(!numeric?.thresholds.length);
  const [event, setEvent] = useState(about.event ?? node.label);
  const own = isTest(node) && about.features[node.feature] === feature;
  const subject = { node, feature, own, event };
  const isGrouping = nominal && (prefersGroups || !numeric);
  // What was being shaped starts afresh when the test itself changes, as by an undo.
  const test = JSON.stringify([own, branches.map(({ condition }) => condition)]);
  return (
    <>
      <h4>{feature}</h4>
      {numeric && nominal && (
        <div class="actions">
          <Button look="outlined" pressed={!isGrouping} onClick={() => setPrefersGroups(false)}>
            {tr("In bands")}
          </Button>
          <Button look="outlined" pressed={!!isGrouping} onClick={() => setPrefersGroups(true)}>
            {tr("In groups")}
          </Button>
        </div>
      )}
      {about.classes.length > 2 && (
        <label class="entry">
          <span>{tr("Rate of")}</span>
          <select value={event} onChange={(e) => setEvent(e.currentTarget.selectedIndex)}>
            {about.classes.map((name, label) => (
              <option key={label} value={label}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
      {isGrouping ? (
        <Groups key={test + nominal.values} subject={subject} chart={nominal} />
      ) : (
        numeric && <Bands key={test} subject={subject} chart={numeric} areLevels={!!nominal} />
      )}
    </>
  );
}
