import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { abridged, count, figure, sum } from "../format";
import { tr } from "../language";
import { line, linear, nearest, PLOT, Plot, type Tick } from "../parts/Plot";
import type { NumericChart } from "../session/messages";

/** The histogram and the curve of gain share a horizontal axis. */
const BARS = { top: PLOT.top + 12, bottom: 92 };
const CURVE = { top: 122, bottom: 168 };
const GRIP = 12;
const x = linear(0, 1, PLOT.left, PLOT.right);

export interface Mark {
  text: string;
  place: number;
}

interface Props {
  chart: NumericChart;
  marks: Mark[];
  setMarks(marks: Mark[]): void;
}

/** A click adds a threshold and a drag moves one, both to a round value. */
export function Histogram({ chart, marks, setMarks }: Props) {
  const [held, setHeld] = useState<number | null>(null);
  const { edge_texts, cut_places, stop_places, stop_texts, gains, ceiling } = chart;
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
  const put = (at: number, left: number) => {
    const stop = nearest(stop_places, x, left);
    if (stop < 0 || marks.some(({ text }) => text === stop_texts[stop])) return;
    setMarks(marks.toSpliced(at, 1, { text: stop_texts[stop], place: stop_places[stop] }));
  };
  const shown = held === null ? undefined : marks[held];
  return (
    <Plot
      name={tr("Training rows by value and class, and the gain of each cut")}
      bottom={CURVE.bottom}
      ends={[edge_texts[0], edge_texts[edge_texts.length - 1]]}
      ticks={ticks}
      onPick={(left) => held === null && put(marks.length, left)}
    >
      <Bars {...chart} />
      <path class="curve validation" d={line(cut_places, gains, x, gainY)} />
      <text x={PLOT.right} y={BARS.top - 9} text-anchor="end">
        {shown ? abridged(shown.text) : tr("rows by class")}
      </text>
      <text x={PLOT.right} y={CURVE.top - 6} text-anchor="end">
        {tr("gain of each cut")}
      </text>
      {marks.map(({ text, place }, at) => (
        <g
          key={at}
          class="threshold"
          transform={`translate(${x(place)})`}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            setHeld(at);
          }}
          onPointerMove={({ currentTarget, clientX }) => {
            const plot = currentTarget.ownerSVGElement?.getBoundingClientRect();
            if (plot && held === at) put(at, ((clientX - plot.left) * PLOT.width) / plot.width);
          }}
          onLostPointerCapture={() => setHeld(null)}
        >
          <title>{text}</title>
          <rect x={-GRIP / 2} y={BARS.top - 6} width={GRIP} height={CURVE.bottom - BARS.top + 6} />
          <path class="marker" d={`M0 ${BARS.top - 4}V${CURVE.bottom}`} />
          <circle class="dot" cy={BARS.bottom + 8} r={6} />
        </g>
      ))}
    </Plot>
  );
}

function Bars({ counts, ceiling }: NumericChart) {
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
