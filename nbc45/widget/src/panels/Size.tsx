import { useExplorer } from "../explorer";
import { leaves, score, scoreName } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { nearest } from "../parts/Plot";
import type { Sizes } from "../session/protocol";
import type { PanelKind } from "./kind";
import { Rebuild } from "./Rebuild";
import { type Curve, SizePlot } from "./SizePlot";
import { useBestSizes } from "./useBestSizes";

export const size: PanelKind = {
  title: () => tr("Size"),
  place: "toolbar",
  Content: Size,
  passive: true,
};

function Size() {
  return <Answered answer={useAnswer("sizes")}>{(sizes) => <Scores sizes={sizes} />}</Answered>;
}

function Scores({ sizes }: { sizes: Sizes }) {
  const explorer = useExplorer();
  const { session } = explorer;
  const headline = session.headline.value;
  const best = useBestSizes();
  const at = nearest(sizes.leaves, Number, session.wantedLeaves.value ?? headline.leaves);
  const suggested = sizes.leaves.indexOf(sizes.suggested);
  const curves: Curve[] = [
    {
      kind: "pruned",
      leaves: sizes.leaves,
      scores: sizes.validation,
      take: (n) => session.resize(n),
    },
  ];
  if (best) {
    const take = (n: number) => explorer.rebuild(0, best.budgets[best.leaves.indexOf(n)]);
    curves.push({ kind: "best", leaves: best.leaves, scores: best.validation, take });
  }
  const step = (by: number) => ({
    disabled: !sizes.leaves[at + by],
    onClick: () => session.resize(sizes.leaves[at + by]),
  });
  return (
    <>
      <p class="muted">
        {tr("{score} at each size. Click a point to take that tree.", {
          score: scoreName(headline),
        })}
      </p>
      <SizePlot curves={curves} training={sizes.training} suggested={sizes.suggested} />
      <ul class="legend">
        <li class="pruned">
          <span class="key" />
          {tr("This tree, pruned")}
        </li>
        <li>
          <span class="key training" />
          {tr("On its training rows")}
        </li>
        {best && (
          <li class="best">
            <span class="key" />
            {best.done
              ? tr("The best tree of each size")
              : tr("The best tree of each size: searching…")}
          </li>
        )}
      </ul>
      <div class="actions">
        <Button look="outlined" icon="minus" title={tr("The next smaller pruning")} {...step(-1)} />
        <Button look="outlined" icon="plus" title={tr("The next larger pruning")} {...step(1)} />
        <b>
          {leaves(sizes.leaves[at])}, {score(sizes.validation[at], headline)}
        </b>
        <span class="muted">
          {tr("training {score}", { score: score(sizes.training[at], headline) })}
        </span>
      </div>
      <h4>
        {tr("Suggested: {leaves}, {score}", {
          leaves: leaves(sizes.suggested),
          score: score(sizes.validation[suggested], headline),
        })}
      </h4>
      <p class="muted">{tr("A small pruning whose score is close to the best of them.")}</p>
      <Button
        look="primary"
        disabled={at === suggested}
        onClick={() => session.resize(sizes.suggested)}
      >
        {tr("Use the suggested size")}
      </Button>
      <h4>{tr("Search for a new tree")}</h4>
      {session.tools?.has_train ? (
        <Rebuild node={session.nodes.value[0]} />
      ) : (
        <p class="muted">
          {tr(
            "This needs the training rows. Pass them, as in explore(model, X_val, y_val, train=(X, y)).",
          )}
        </p>
      )}
    </>
  );
}
