import { useState } from "preact/hooks";
import { count } from "../format";
import { tr } from "../language";
import { Button } from "./Button";

const STEP = 100;

/** The start of a long list, and a button that shows more of it. */
export function useShortened<Entry>(entries: Entry[], atFirst: number) {
  const [limit, setLimit] = useState(atFirst);
  const left = entries.length - limit;
  const more = left > 0 && (
    <Button onClick={() => setLimit(limit + STEP)} icon="down">
      {left > STEP
        ? tr("Show {n} more of {all}", { n: STEP, all: count(left) })
        : tr("Show {n} more", { n: left })}
    </Button>
  );
  return [entries.slice(0, limit), more] as const;
}
