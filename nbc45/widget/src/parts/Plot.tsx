import type { ComponentChildren } from "preact";

export const PLOT = { width: 332, left: 46, right: 324, top: 8 };

export type Scale = (value: number) => number;
export type Tick = [at: number, text: string];

export function linear(low: number, high: number, start: number, end: number): Scale {
  if (low === high) return () => (start + end) / 2;
  return (value) => start + ((value - low) / (high - low)) * (end - start);
}

export function line(xs: number[], ys: number[], x: Scale, y: Scale): string {
  return xs.map((at, i) => `${i ? "L" : "M"}${x(at).toFixed(1)} ${y(ys[i]).toFixed(1)}`).join("");
}

/** The position of the value that is drawn closest to `at`. */
export function nearest(values: number[], x: Scale, at: number): number {
  const distances = values.map((value) => Math.abs(x(value) - at));
  return distances.indexOf(Math.min(...distances));
}

interface Props {
  name: string;
  /** Where the horizontal axis lies. */
  bottom: number;
  /** The labels of its two ends. */
  ends: [string, string];
  ticks: Tick[];
  /** A click. Each plot has a control that does the same by keyboard. */
  onPick(left: number, top: number): void;
  /** Where the pointer is, until it leaves. */
  onPoint?(at: [left: number, top: number] | null): void;
  children: ComponentChildren;
}

export function Plot({ name, bottom, ends, ticks, onPick, onPoint, children }: Props) {
  const placeOf = (event: PointerEvent): [number, number] => {
    const { left, top, width } = (event.currentTarget as Element).getBoundingClientRect();
    const scale = PLOT.width / width;
    return [(event.clientX - left) * scale, (event.clientY - top) * scale];
  };
  const viewBox = `0 0 ${PLOT.width} ${bottom + 20}`;
  return (
    <svg
      class="plot"
      role="img"
      aria-label={name}
      viewBox={viewBox}
      onPointerUp={(event) => onPick(...placeOf(event))}
      onPointerMove={(event) => onPoint?.(placeOf(event))}
      onPointerLeave={() => onPoint?.(null)}
    >
      {ticks.map(([at, text]) => (
        <g key={at}>
          <path class="grid" d={`M${PLOT.left} ${at}H${PLOT.right}`} />
          <text x={PLOT.left - 5} y={at + 4} text-anchor="end">
            {text}
          </text>
        </g>
      ))}
      {children}
      <text x={PLOT.left} y={bottom + 16}>
        {ends[0]}
      </text>
      <text x={PLOT.right} y={bottom + 16} text-anchor="end">
        {ends[1]}
      </text>
    </svg>
  );
}
