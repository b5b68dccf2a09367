import { useState } from "preact/hooks";
import { clamp } from "../drawing/camera";
import { useExplorer } from "../explorer";
import { count, leaves, score } from "../format";
import { placeOfSize, SMALL } from "../frame/sizeScale";
import { tr } from "../language";
import { line, linear, nearest, PLOT, Plot, type Tick } from "../parts/Plot";

const BOTTOM = 170;
const MARKS = [5, 10, 15, SMALL];
/** The room that the label of the axis's end takes. */
const END_ROOM = 74;

export interface Curve {
  kind: "pruned" | "best";
  leaves: number[];
  scores: number[];
  take(leaves: number): void;
}

interface Props {
  curves: Curve[];
  /** The training scores of the first curve's trees. */
  training: number[];
  suggested: number;
}

/** Score against size. A click takes the tree of the nearest point, on whichever curve. */
export function SizePlot({ curves, training, suggested }: Props) {
  const headline = useExplorer().session.headline.value;
  const [pointer, setPointer] = useState<[number, number] | null>(null);
  const scores = [...training, ...curves.flatMap((curve) => curve.scores)];
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  const most = Math.max(...curves.flatMap((curve) => curve.leaves), curves.length > 1 ? SMALL : 1);
  const across = linear(0, 1, PLOT.left, PLOT.right);
  const x = (n: number) => across(placeOfSize(n, most));
  const y = linear(low, high, BOTTOM, PLOT.top + 14);
  const ticks = [...new Set([low, (low + high) / 2, high])].map(
    (value): Tick => [y(value), score(value, headline)],
  );

  // The size goes by the pointer's place across, and the curve by its distance from that point.
  const pointAt = (left: number, top: number) => {
    const points = curves
      .filter((curve) => curve.leaves.length)
      .map((curve) => {
        const at = nearest(curve.leaves, x, left);
        const [n, value] = [curve.leaves[at], curve.scores[at]];
        return { curve, n, value, distance: Math.hypot(x(n) - left, y(value) - top) };
      });
    return points.reduce((best, point) => (point.distance < best.distance ? point : best));
  };
  const pointed = pointer && pointAt(...pointer);
  const caption = pointed
    ? `${leaves(pointed.n)}: ${score(pointed.value, headline)}`
    : tr("suggested");
  const mark = x(pointed?.n ?? suggested);
  return (
    <Plot
      name={tr("Score against the number of leaves")}
      bottom={BOTTOM}
      ends={["1", leaves(most)]}
      ticks={ticks}
      onPoint={setPointer}
      onPick={(left, top) => {
        const { curve, n } = pointAt(left, top);
        curve.take(n);
      }}
    >
      {MARKS.filter((n) => x(n) < PLOT.right - END_ROOM).map((n) => (
        <text key={n} x={x(n)} y={BOTTOM + 16} text-anchor="middle">
          {count(n)}
        </text>
      ))}
      <path class="marker" d={`M${mark} ${PLOT.top + 8}V${BOTTOM}`} />
      <text x={clamp(mark, PLOT.left + 28, PLOT.right - 50)} y={PLOT.top + 4} text-anchor="middle">
        {caption}
      </text>
      <path class="curve training" d={line(curves[0].leaves, training, x, y)} />
      {curves.map(({ kind, leaves, scores }) => (
        <g key={kind} class={kind}>
          <path class="curve" d={line(leaves, scores, x, y)} />
          {leaves.map(
            (n, at) =>
              n <= SMALL && <circle key={n} class="point" cx={x(n)} cy={y(scores[at])} r={2.5} />,
          )}
        </g>
      ))}
      <circle
        class="now"
        cx={x(Math.min(headline.leaves, most))}
        cy={clamp(y(headline.score), PLOT.top, BOTTOM)}
        r={5}
      />
      {pointed && (
        <g class={pointed.curve.kind} pointer-events="none">
          <circle class="point" cx={mark} cy={y(pointed.value)} r={5} />
        </g>
      )}
    </Plot>
  );
}
