import { useEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import type { BestSizes } from "../session/protocol";

const POLL_MS = 150;

/** The best trees found so far. The kernel searches for as long as it is asked. */
export function useBestSizes(): BestSizes | null {
  const { session } = useExplorer();
  const [best, setBest] = useState<BestSizes | null>(null);
  useEffect(() => {
    if (!session.tools?.has_train) return;
    let wanted = true;
    const poll = async () => {
      while (wanted) {
        const found = await session.ask("best_sizes");
        if (wanted) setBest(found);
        if (found.done) return;
        await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      }
    };
    poll().catch((error) => {
      setBest(null);
      session.report(error);
    });
    return () => {
      wanted = false;
    };
  }, [session.revision.value]);
  return best;
}
