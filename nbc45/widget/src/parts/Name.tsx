import { useExplorer } from "../explorer";
import { shortNames } from "../text/distinct";

interface Props {
  of: "classes" | "features";
  at: number;
  /** In pixels. A longer name loses what it shares with the others. */
  room?: number;
}

/** A class or a feature on one line. Its tooltip has the whole name. */
export function Name({ of, at, room = 160 }: Props) {
  const names = useExplorer().session.about[of];
  return (
    <span class="short" title={names[at]}>
      {shortNames(names, room)[at]}
    </span>
  );
}
