import { useState } from "preact/hooks";
import { count } from "../format";
import { Button } from "./Button";

const STEP = 100;

/** The start of a long list, and a button that shows more of it. */
export function useShortened<Entry>(entries: Entry[], atFirst: number) {
  const [limit, setLimit] = useState(atFirst);
  const left = entries.length - limit;
  const more = left > 0 && (
    <Button onClick={() => setLimit(limit + STEP)} icon="down">
      Show {left > STEP ? `${STEP} more of ${count(left)}` : `${left} more`}
    </Button>
  );
  return [entries.slice(0, limit), more] as const;
}
