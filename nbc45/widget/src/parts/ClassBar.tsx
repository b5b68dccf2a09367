import { useExplorer } from "../explorer";
import { count, sum } from "../format";

/** Rows by class, as one stacked bar that is `share` of the room long. */
export function ClassBar({ counts, share = 1 }: { counts: number[]; share?: number }) {
  const { classes, colors } = useExplorer().session.about;
  const total = sum(counts);
  const stops: string[] = [];
  const words: string[] = [];
  let reached = 0;
  counts.forEach((rows, label) => {
    if (!rows) return;
    reached += (100 * rows) / total;
    stops.push(`${colors[label]} 0 ${reached}%`);
    words.push(`${classes[label]}: ${count(rows)}`);
  });
  const background = total ? `linear-gradient(to right, ${stops.join()})` : undefined;
  return (
    <span class="bar" title={words.join("\n")}>
      <span style={{ background, width: `${100 * share}%` }} />
    </span>
  );
}

export function Swatch({ label }: { label: number }) {
  return <span class="swatch" style={{ background: useExplorer().session.about.colors[label] }} />;
}
