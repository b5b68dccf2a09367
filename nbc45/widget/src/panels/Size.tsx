import { clamp } from "../drawing/camera";
import { useExplorer } from "../explorer";
import { capitalized, leaves, score } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { line, linear, nearest, PLOT, Plot, type Tick } from "../parts/Plot";
import type { Sizes } from "../session/messages";
import type { PanelKind } from "./kind";

const BOTTOM = 170;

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
  const { session } = useExplorer();
  const headline = session.headline.value;
  const at = nearest(sizes.leaves, Number, session.wantedLeaves.value ?? headline.leaves);
  const suggested = sizes.leaves.indexOf(sizes.suggested);
  const rows = capitalized(headline.rows_name);
  return (
    <>
      <p class="muted">
        {capitalized(headline.metric)} as the splits with the weakest training evidence are pruned
        first.
      </p>
      <Curves sizes={sizes} at={at} onPick={(step) => session.resize(sizes.leaves[step])} />
      <ul class="legend">
        <li>
          <b>{leaves(sizes.leaves[at])}</b>
        </li>
        <li>
          <span class="key training" />
          Training {score(sizes.training[at], headline)}
        </li>
        <li>
          <span class="key validation" />
          {rows} {score(sizes.validation[at], headline)}
        </li>
      </ul>
      <h4>
        Suggested: {leaves(sizes.suggested)}, {score(sizes.validation[suggested], headline)}
      </h4>
      <p class="muted">
        The smallest tree within one standard error of the best {headline.rows_name} score.
      </p>
      <Button
        look="primary"
        disabled={at === suggested}
        onClick={() => session.resize(sizes.suggested)}
      >
        Use the suggested size
      </Button>
    </>
  );
}

function Curves({ sizes, at, onPick }: { sizes: Sizes; at: number; onPick(at: number): void }) {
  const headline = useExplorer().session.headline.value;
  const scores = [...sizes.training, ...sizes.validation];
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const [fewest, most] = [sizes.leaves[0], sizes.leaves[sizes.leaves.length - 1]];
  const logarithmic = linear(Math.log(fewest), Math.log(most), PLOT.left, PLOT.right);
  const x = (n: number) => logarithmic(Math.log(n));
  const y = linear(low, high, BOTTOM, PLOT.top + 14);
  const ticks = [...new Set([low, (low + high) / 2, high])].map(
    (value): Tick => [y(value), score(value, headline)],
  );
  const mark = x(sizes.suggested);
  return (
    <Plot
      name="Training and validation score against the number of leaves"
      bottom={BOTTOM}
      ends={[leaves(fewest), `${leaves(most)} (log scale)`]}
      ticks={ticks}
      onPick={(left) => onPick(nearest(sizes.leaves, x, left))}
    >
      <path class="marker" d={`M${mark} ${PLOT.top + 8}V${BOTTOM}`} />
      <text x={clamp(mark, PLOT.left + 28, PLOT.right - 26)} y={PLOT.top + 4} text-anchor="middle">
        suggested
      </text>
      <path class="curve training" d={line(sizes.leaves, sizes.training, x, y)} />
      <path class="curve validation" d={line(sizes.leaves, sizes.validation, x, y)} />
      <circle class="dot" cx={x(sizes.leaves[at])} cy={y(sizes.validation[at])} r={4.5} />
    </Plot>
  );
}
