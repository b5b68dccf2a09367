import { useState } from "preact/hooks";
import { clamp } from "../drawing/camera";
import { useExplorer } from "../explorer";
import { count, figure, sum } from "../format";
import { Button } from "../parts/Button";
import { line, linear, nearest, PLOT, Plot, type Scale, type Tick } from "../parts/Plot";
import type { NumericChart } from "../session/answers";

/** The histogram and the curve of gain share a horizontal axis. */
const BARS = { top: PLOT.top + 12, bottom: 92 };
const CURVE = { top: 122, bottom: 168 };

interface Props {
  chart: NumericChart;
  /** Whether the node already tests this feature. */
  own: boolean;
  split(how: { threshold: string }): void;
}

export function NumericSplit({ chart, own, split }: Props) {
  const [threshold, setThreshold] = useState(chart.threshold_text);
  const { edges, edge_texts, cuts, cut_texts, gains } = chart;
  const across = linear(edges[0], edges[edges.length - 1], PLOT.left, PLOT.right);
  const x = (value: number) => clamp(across(value), PLOT.left, PLOT.right);
  const [tallest, best] = [Math.max(...chart.counts.map(sum)), Math.max(0, ...gains)];
  // C4.5's charge for choosing among the cuts takes poor ones below zero.
  const gainY = linear(Math.min(0, ...gains), best || 0.001, CURVE.bottom, CURVE.top);
  const zeroHasRoom = gainY(0) - CURVE.top > 12;
  const ticks: Tick[] = [
    [BARS.top, count(tallest)],
    [BARS.bottom, "0"],
    [CURVE.top, figure(best)],
    [gainY(0), zeroHasRoom ? "0" : ""],
  ];
  const picked = cut_texts.indexOf(threshold);
  const unmoved = own && threshold === chart.threshold_text;
  return (
    <>
      <Plot
        name="Training rows by value and class, and the gain of each cut"
        bottom={CURVE.bottom}
        ends={[edge_texts[0], edge_texts[edge_texts.length - 1]]}
        ticks={ticks}
        onPick={(at) => setThreshold(cut_texts[nearest(cuts, x, at)] ?? threshold)}
      >
        <Histogram chart={chart} x={x} y={linear(0, tallest, BARS.bottom, BARS.top)} />
        <path class="curve validation" d={line(cuts, gains, x, gainY)} />
        {chart.threshold !== null && (
          <path class="marker" d={`M${x(chart.threshold)} ${BARS.top - 4}V${CURVE.bottom}`} />
        )}
        {picked >= 0 && <circle class="dot" cx={x(cuts[picked])} cy={gainY(gains[picked])} r={4} />}
        <text x={PLOT.right} y={BARS.top - 6} text-anchor="end">
          rows by class
        </text>
        <text x={PLOT.right} y={CURVE.top - 6} text-anchor="end">
          gain of each cut
        </text>
      </Plot>
      <div class="actions">
        <label title="Type a value, or click in the chart">
          Threshold{" "}
          <input
            type="text"
            value={threshold}
            onInput={(event) => setThreshold(event.currentTarget.value)}
            onKeyDown={({ key, shiftKey }) => key === "Enter" && !shiftKey && split({ threshold })}
          />
        </label>
        <Button
          look="primary"
          disabled={unmoved || !threshold}
          onClick={() => split({ threshold })}
        >
          {own ? "Move" : "Split here"}
        </Button>
      </div>
      {chart.roundings.length > 0 && (
        <div class="actions" role="group" aria-label="Round the threshold">
          Round to
          {chart.roundings.map((text) => (
            <Button key={text} look="outlined" onClick={() => split({ threshold: text })}>
              {text}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}

function Histogram({
  chart: { edges, counts },
  x,
  y,
}: {
  chart: NumericChart;
  x: Scale;
  y: Scale;
}) {
  const { colors } = useExplorer().session.about;
  const outlines = colors.map(() => "");
  counts.forEach((byClass, bin) => {
    const width = Math.max(x(edges[bin + 1]) - x(edges[bin]) - 1, 2);
    let stacked = 0;
    byClass.forEach((rows, label) => {
      if (!rows) return;
      outlines[label] += `M${x(edges[bin])} ${y(stacked)}h${width}V${y(stacked + rows)}h${-width}z`;
      stacked += rows;
    });
  });
  return (
    <g>
      {outlines.map((outline, label) => (
        <path key={label} d={outline} fill={colors[label]} />
      ))}
    </g>
  );
}
