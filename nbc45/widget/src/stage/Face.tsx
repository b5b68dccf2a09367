import { type Item, isFolded } from "../drawing/outline";
import { useExplorer } from "../explorer";
import { count, counted, leaves, percent, previewBadge, previewText, verdict } from "../format";
import { ClassBar, Swatch } from "../parts/ClassBar";
import { Icon } from "../parts/Icon";

interface Props {
  item: Item;
  /** Only the focused card's buttons are stops of the Tab key. */
  focused: boolean;
}

export function Face({ item, focused }: Props) {
  const { about, tools } = useExplorer().session;
  const [node] = item.members;
  if (item.chip) return <Chip item={item} {...item.chip} />;

  const rows = (
    <span class="muted amount">{item.weight ? counted(item.weight, "row") : "no rows"} </span>
  );
  const entropy = <Figure name="H" title="Entropy" value={node.entropy} />;
  const button = tools && <PruneButton item={item} focused={focused} />;
  const bar = <ClassBar counts={item.counts} />;
  if (item.kind === "test") {
    return (
      <>
        <div class="line">
          <Name text={about.features[node.feature]} />
        </div>
        {bar}
        <div class="line spread">
          {rows}
          {button}
        </div>
        <div class="line spread">
          {entropy}
          <Figure name="IV" title="Intrinsic value (split information)" value={node.iv} />
          <Figure name="GR" title="Gain ratio" value={node.ratio} />
        </div>
        <FoldButton item={item} focused={focused} />
      </>
    );
  }

  const share = item.weight > 0 && percent(item.counts[node.label] / item.weight);
  return (
    <>
      <div class="line">
        <Swatch label={node.label} />
        <Name text={about.classes[node.label]} />
        <span class="muted">{node.relabelled ? "relabelled" : share}</span>
      </div>
      {bar}
      <div class="line spread">
        {rows}
        {item.kind === "pruned" ? button : entropy}
      </div>
      {item.kind === "pruned" && (
        <div class="line spread">
          <i>pruned: {leaves(node.leaves)}</i>
          {entropy}
        </div>
      )}
    </>
  );
}

function Name({ text }: { text: string }) {
  return (
    <b class="name" title={text}>
      {text}
    </b>
  );
}

function Figure({ name, title, value }: { name: string; title: string; value: number }) {
  return (
    <span title={title}>
      <span class="muted">{name}</span> {value.toFixed(2)}{" "}
    </span>
  );
}

function Chip({ item, text, label }: { item: Item; text: string; label?: number }) {
  const { classes } = useExplorer().session.about;
  return (
    <div class="line" title={`Unfold: ${counted(item.weight, "row")}`}>
      {label !== undefined && <Swatch label={label} />}
      {label !== undefined && <Name text={classes[label]} />}
      <span class={label === undefined ? "name" : "muted"}>{text}</span>
      <Icon name="right" />
    </div>
  );
}

function PruneButton({ item, focused }: Props) {
  const explorer = useExplorer();
  const { session, view } = explorer;
  const [node] = item.members;
  const headline = session.headline.value;
  const action = `${node.pruned ? "Restore" : "Prune"} ${session.about.features[node.feature]}`;
  const point = (key: string | null) => {
    view.pointed.value = key;
  };
  return (
    <button
      type="button"
      class={`prune ${verdict(node.change, headline)}`}
      tabIndex={focused ? 0 : -1}
      aria-label={`${action}. ${previewText(node, headline)}`}
      aria-disabled={session.stale.value}
      onPointerEnter={() => point(item.key)}
      onPointerLeave={() => point(null)}
      onFocus={() => point(item.key)}
      onBlur={() => point(null)}
      onClick={(event) => {
        event.stopPropagation();
        point(null);
        explorer.pruneOrRestore(node);
      }}
    >
      <Icon name={node.pruned ? "restore" : "prune"} />
      {previewBadge(node, headline)}
    </button>
  );
}

function FoldButton({ item, focused }: Props) {
  const { view } = useExplorer();
  const folded = isFolded(item);
  const n = item.members[0].leaves;
  const title = folded ? `Unfold ${leaves(n)}` : "Fold";
  return (
    <button
      type="button"
      class="fold"
      title={title}
      aria-label={title}
      tabIndex={focused ? 0 : -1}
      onClick={(event) => {
        event.stopPropagation();
        view.toggle(item);
      }}
    >
      {folded && count(n)}
      <Icon name={folded ? "right" : "left"} />
    </button>
  );
}
