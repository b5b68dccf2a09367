/** The rate of the event class, as a figure and as a shade. */

import { useExplorer } from "../explorer";
import { percent, sum } from "../format";
import { tr } from "../language";
import { PLAIN } from "../text/measure";

/** A wider name is left to the legend. */
const NAME_ROOM = 56;

export function rateOf(rows: number[], event: number): number {
  return rows[event] / sum(rows);
}

/** From 0 to 1, and a quarter at the rate of all rows. It goes by odds, so that rare events show. */
export function shadeOf(rate: number, overall: number): number {
  const [odds, against] = [rate * (1 - overall), overall * (1 - rate)];
  return (odds / (odds + against) || 0) ** 2;
}

export function Rate({ rows, event }: { rows: number[]; event: number }) {
  const name = useExplorer().session.about.classes[event];
  const share = rateOf(rows, event);
  const rate = percent(share, share > 0 && share < 0.1 ? 1 : 0);
  return (
    <span class="rate" title={tr("The rate of {name} among the training rows", { name })}>
      {PLAIN.width(name) <= NAME_ROOM ? `${name}: ${rate}` : tr("rate {rate}", { rate })}{" "}
    </span>
  );
}
