/** A card's two buttons. One changes the model, and the other only the view. */

import { type Item, isFolded } from "../drawing/outline";
import { useExplorer } from "../explorer";
import { count, previewBadge, previewLines, verdict } from "../format";
import { tr, trn } from "../language";
import { Icon } from "../parts/Icon";

interface Props {
  item: Item;
  focused: boolean;
}

/** Both take back what they did when pressed again, which a double click does not mean. */
function once(action: () => void) {
  return (event: MouseEvent) => {
    event.stopPropagation();
    if (event.detail <= 1) action();
  };
}

export function PruneButton({ item, focused }: Props) {
  const explorer = useExplorer();
  const { session, view } = explorer;
  const [node] = item.members;
  const headline = session.headline.value;
  const feature = session.about.features[node.feature];
  const action = node.pruned
    ? tr("Restore {feature}", { feature })
    : tr("Prune {feature}", { feature });
  const point = (key: string | null) => {
    view.pointed.value = key;
  };
  return (
    <button
      type="button"
      class={`prune ${verdict(node.change, headline)}`}
      tabIndex={focused ? 0 : -1}
      aria-label={[action, ...previewLines(node, headline)].join(". ")}
      aria-disabled={session.link.gone.value}
      onPointerEnter={() => point(item.key)}
      onPointerLeave={() => point(null)}
      onFocus={() => point(item.key)}
      onBlur={() => point(null)}
      onClick={once(() => {
        point(null);
        explorer.pruneOrRestore(node);
      })}
    >
      <Icon name={node.pruned ? "restore" : "prune"} />
      {previewBadge(node, headline)}
    </button>
  );
}

export function FoldButton({ item, focused }: Props) {
  const { view } = useExplorer();
  const folded = isFolded(item);
  const n = item.members[0].leaves;
  const title = folded ? trn("Unfold {n} leaf", "Unfold {n} leaves", n) : tr("Fold");
  return (
    <button
      type="button"
      class="fold"
      title={title}
      aria-label={title}
      tabIndex={focused ? 0 : -1}
      onClick={once(() => view.toggle(item))}
    >
      {folded && count(n)}
      <Icon name={folded ? "right" : "left"} />
    </button>
  );
}
