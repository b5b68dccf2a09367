import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count, figure, sum } from "../format";
import { tr } from "../language";
import { Button } from "../parts/Button";
import { line, linear, nearest, PLOT, Plot, type Scale, type Tick } from "../parts/Plot";
import type { NumericChart } from "../session/messages";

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
  const present = chart.threshold_texts.join(", ");
  const [threshold, setThreshold] = useState(present);
  const { edge_texts, cut_places: cuts, cut_texts, gains, ceiling } = chart;
  const x = linear(0, 1, PLOT.left, PLOT.right);
  const best = Math.max(0, ...gains);
  // C4.5's charge for choosing among the cuts takes poor ones below zero.
  const gainY = linear(Math.min(0, ...gains), best || 0.001, CURVE.bottom, CURVE.top);
  const zeroHasRoom = gainY(0) - CURVE.top > 12;
  const ticks: Tick[] = [
    [BARS.top, count(ceiling)],
    [BARS.bottom, "0"],
    [CURVE.top, figure(best)],
    [gainY(0), zeroHasRoom ? "0" : ""],
  ];
  const picked = cut_texts.indexOf(threshold);
  const unmoved = own && threshold === present;
  return (
    <>
      <Plot
        name={tr("Training rows by value and class, and the gain of each cut")}
        bottom={CURVE.bottom}
        ends={[edge_texts[0], edge_texts[edge_texts.length - 1]]}
        ticks={ticks}
        onPick={(at) => setThreshold(cut_texts[nearest(cuts, x, at)] ?? threshold)}
      >
        <Histogram chart={chart} x={x} />
        <path class="curve validation" d={line(cuts, gains, x, gainY)} />
        {chart.threshold_places.map((place) => (
          <path key={place} class="marker" d={`M${x(place)} ${BARS.top - 4}V${CURVE.bottom}`} />
        ))}
        {picked >= 0 && <circle class="dot" cx={x(cuts[picked])} cy={gainY(gains[picked])} r={4} />}
        <text x={PLOT.right} y={BARS.top - 6} text-anchor="end">
          {tr("rows by class")}
        </text>
        <text x={PLOT.right} y={CURVE.top - 6} text-anchor="end">
          {tr("gain of each cut")}
        </text>
      </Plot>
      <div class="actions">
        <label title={tr("Type a value, or click in the chart")}>
          {tr("Threshold")}{" "}
          <input
            type="text"
            value={threshold}
            onInput={(event) => setThreshold(event.currentTarget.value)}
            onKeyDown={({ key, shiftKey, isComposing }) =>
              key === "Enter" && !shiftKey && !isComposing && split({ threshold })
            }
          />
        </label>
        <Button
          look="primary"
          disabled={unmoved || !threshold}
          onClick={() => split({ threshold })}
        >
          {own ? tr("Move") : tr("Split here")}
        </Button>
      </div>
      {chart.roundings.length > 0 && (
        <div class="actions" role="group" aria-label={tr("Round the threshold")}>
          {tr("Round to")}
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

function Histogram({ chart: { counts, ceiling }, x }: { chart: NumericChart; x: Scale }) {
  const { colors } = useExplorer().session.about;
  const outlines = colors.map(() => "");
  const width = Math.max(x(1 / counts.length) - x(0) - 1, 2);
  counts.forEach((byClass, bin) => {
    const y = linear(0, Math.max(ceiling, sum(byClass)), BARS.bottom, BARS.top);
    let stacked = 0;
    byClass.forEach((rows, label) => {
      if (!rows) return;
      outlines[label] +=
        `M${x(bin / counts.length)} ${y(stacked)}h${width}V${y(stacked + rows)}h${-width}z`;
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
