import { useExplorer } from "../explorer";
import { tr } from "../language";
import { Button } from "../parts/Button";
import { useShortened } from "../parts/useShortened";
import type { CandidateRow } from "../session/messages";

/** A button for each column that is as good as the best at a node, but is not its test. */
export function Tie({ node, candidates }: { node: number; candidates: CandidateRow[] }) {
  const { session, view } = useExplorer();
  const others = candidates.filter(({ tied, chosen }) => tied && !chosen);
  const [shown, more] = useShortened(others, 4);
  if (!others.length || !candidates.some(({ chosen }) => chosen)) return null;
  const take = async (feature: string) => {
    if (await session.edit("regrow", { node, feature })) view.unfold([node]);
  };
  return (
    <div class="hint tie" role="group" aria-label={tr("A tie")}>
      <b>{tr("A tie")}</b>
      {shown.map(({ feature }) => (
        <Button key={feature} look="outlined" onClick={({ detail }) => detail > 1 || take(feature)}>
          {tr("Take {column} and regrow", { column: feature })}
        </Button>
      ))}
      {more}
    </div>
  );
}
