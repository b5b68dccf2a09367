/** What the tree cannot show for itself, at the foot of the stage. */

import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { percent, score, sum } from "../format";
import { tr, trn } from "../language";
import { useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { isTest } from "../session/nodes";

export function Notes() {
  return (
    <div class="notes">
      <LoneLeaf />
      <Relabelling />
    </div>
  );
}

function LoneLeaf() {
  const explorer = useExplorer();
  const { about, nodes, tools, headline } = explorer.session;
  const root = nodes.value[0];
  if (isTest(root)) return null;
  const share = root.rows[root.label] / sum(root.rows);
  const values = { name: about.classes[root.label], share: percent(share, 1) };
  const answers = tr(
    "This tree is one leaf. It answers {name} for every row, which is right for {share} of the training rows.",
    values,
  );
  if (root.pruned || share === 1) return <div class="note">{answers}</div>;
  const rare = tr(
    'If a class is rare, the columns may still rank the rows: score by "roc_auc" and rebuild the tree.',
  );
  return (
    <div class="note">
      <span>
        {answers} {tr("No test that the settings allow did clearly better.")}{" "}
        {tools?.has_train && headline.value.is_accuracy && rare}
      </span>
      {tools && (
        <Button look="outlined" onClick={() => explorer.inspect(root)}>
          {tr("See the candidates")}
        </Button>
      )}
      {tools?.has_train && (
        <Button look="outlined" onClick={() => explorer.open("size")}>
          {tr("Search for a new tree")}
        </Button>
      )}
    </div>
  );
}

/** Leaves answer their most probable class, which serves accuracy but may not serve this score. */
function Relabelling() {
  const { session } = useExplorer();
  const headline = session.headline.value;
  const [dismissed, setDismissed] = useState(false);
  const asked = !!session.tools && !headline.is_accuracy && !dismissed;
  const { value: offer, current } = useAnswer("relabelling", {}, asked);
  if (!offer) return null;
  const values = {
    metric: headline.metric,
    before: score(headline.score, headline),
    after: score(offer.score, headline),
  };
  return (
    <div class="note">
      <span>
        {trn(
          "Labels chosen for {metric} would change {n} leaf: {before} → {after}.",
          "Labels chosen for {metric} would change {n} leaves: {before} → {after}.",
          offer.leaves,
          values,
        )}
      </span>
      <Button look="primary" disabled={!current} onClick={() => session.edit("decide_by")}>
        {tr("Decide by {metric}", values)}
      </Button>
      <Button icon="close" title={tr("Dismiss")} onClick={() => setDismissed(true)} />
    </div>
  );
}
