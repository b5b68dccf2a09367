import type { Box } from "../drawing/layout";
import { useExplorer } from "../explorer";
import { leaves, percent, rows } from "../format";
import { tr, trn } from "../language";
import { ClassBar, Swatch } from "../parts/ClassBar";
import { Icon } from "../parts/Icon";
import { Rate } from "../parts/Rate";
import { FoldButton, PruneButton } from "./buttons";

interface Props {
  box: Box;
  /** Only the focused card's buttons are stops of the Tab key. */
  focused: boolean;
}

export function Face({ box, focused }: Props) {
  const { about, tools, captions } = useExplorer().session;
  const { item, words } = box;
  const [node] = item.members;
  if (item.chip) return <Chip box={box} />;

  const amount = <span class="muted">{item.weight ? rows(item.weight) : tr("no rows")} </span>;
  const entropy = <Figure name="H" title={tr("Entropy")} value={node.entropy} />;
  const button = tools && <PruneButton item={item} focused={focused} />;
  const bar = (
    <div class="line">
      <ClassBar counts={item.counts} />
      {about.event !== null && item.weight > 0 && <Rate rows={item.counts} event={about.event} />}
    </div>
  );
  const given = captions.value.get(node.id);
  const caption = words.caption.length > 0 && (
    <b class="given" title={[given?.name, given?.note].filter(Boolean).join("\n")}>
      <Lines lines={words.caption} />
    </b>
  );
  const ratioTitle =
    node.ratio < 0
      ? tr(
          "Gain ratio. It is below 0 because C4.5 charges a threshold for the cuts that it was chosen among, and this test, raised by pruning, found by the search or set by hand, gains less than that.",
        )
      : tr("Gain ratio");
  if (item.kind === "test") {
    return (
      <>
        {caption}
        <div class="line">
          <Title lines={words.title} whole={about.features[node.feature]} />
        </div>
        {bar}
        <div class="line spread">
          {amount}
          {button}
        </div>
        <div class="line spread">
          {entropy}
          <Figure name="IV" title={tr("Intrinsic value (split information)")} value={node.iv} />
          <Figure name="GR" title={ratioTitle} value={node.ratio} />
        </div>
        <FoldButton item={item} focused={focused} />
      </>
    );
  }

  return (
    <>
      {caption}
      <div class="line">
        <Swatch label={node.label} />
        <Title lines={words.title} whole={about.classes[node.label]} />
        {about.event === null && item.weight > 0 && (
          <span class="muted">{percent(item.counts[node.label] / item.weight)}</span>
        )}
      </div>
      {node.relabelled > 0 && <i>{tr("relabelled")}</i>}
      {bar}
      <div class="line spread">
        {amount}
        {item.kind === "pruned" ? button : entropy}
      </div>
      {item.kind === "pruned" && (
        <div class="line spread">
          <i>{trn("pruned: {n} leaf", "pruned: {n} leaves", node.leaves)}</i>
          {entropy}
        </div>
      )}
    </>
  );
}

export function Lines({ lines }: { lines: string[] }) {
  return (
    <>
      {lines.map((line, at) => (
        <span key={at} class="row">
          {line}
        </span>
      ))}
    </>
  );
}

function Title({ lines, whole }: { lines: string[]; whole: string }) {
  return (
    <b class="title" title={whole}>
      <Lines lines={lines} />
    </b>
  );
}

function Figure({ name, title, value }: { name: string; title: string; value: number }) {
  const shown = Number(value.toFixed(2)) || 0;
  return (
    <span title={title} class={shown < 0 ? "remarked" : undefined}>
      <span class="muted">{name}</span> {shown.toFixed(2)}{" "}
    </span>
  );
}

function Chip({ box: { item, words } }: { box: Box }) {
  const { classes } = useExplorer().session.about;
  const n = item.members.length;
  const { label } = item.members[0];
  const amount = item.weight ? rows(item.weight) : tr("no rows");
  return (
    <div class="line spread" title={tr("Unfold")}>
      <div>
        <div class="line">
          {item.chip === "class" && <Swatch label={label} />}
          {item.chip === "class" && <Title lines={words.title} whole={classes[label]} />}
          {item.chip === "empty" && trn("{n} empty branch", "{n} empty branches", n)}
          {item.chip === "more" && trn("{n} more branch", "{n} more branches", n)}
        </div>
        <div class="muted">{item.chip === "class" ? `${leaves(n)} · ${amount}` : amount}</div>
      </div>
      <Icon name="right" />
    </div>
  );
}
