import type { ComponentChildren } from "preact";
import { useExplorer } from "../explorer";
import { capitalized, count, counted, score, scoreChange, verdict } from "../format";
import { Button } from "../parts/Button";
import type { Headline } from "../session/protocol";

export function Scoreboard() {
  const { session } = useExplorer();
  const headline = session.headline.value;
  const stale = session.stale.value;
  const { leaves, start_leaves, baseline_class } = headline;
  return (
    <div role="status" class={stale ? "scoreboard stale" : "scoreboard"}>
      <div class="main">
        <b>{score(headline.score, headline)}</b>{" "}
        <div class="tile">
          <div>
            {capitalized(headline.rows_name)} {headline.metric}{" "}
            {stale && <span class="tag">not current</span>}
            {!stale && headline.tuned && (
              <span class="tag" title="Edits chosen by looking at these rows flatter their score.">
                tuned on these rows
              </span>
            )}
          </div>{" "}
          <div class="muted">
            95% interval {score(headline.low, headline)} to {score(headline.high, headline)},{" "}
            {counted(headline.n_rows, "row")}
          </div>
        </div>
      </div>{" "}
      <Change headline={headline} />{" "}
      <Tile caption={leaves === 1 ? "leaf" : "leaves"}>
        {leaves !== start_leaves && <span class="muted">{count(start_leaves)} → </span>}
        <b>{count(leaves)}</b>
      </Tile>{" "}
      <Tile
        caption={headline.metric === "accuracy" ? "majority" : "baseline"}
        title={`The score of always answering ${baseline_class}`}
      >
        <b>{score(headline.baseline, headline)}</b>
      </Tile>{" "}
      <Test headline={headline} />
    </div>
  );
}

interface TileProps {
  caption: string;
  title?: string;
  children: ComponentChildren;
}

function Tile({ caption, title, children }: TileProps) {
  return (
    <div class="tile" title={title}>
      <div>{children}</div> <div class="muted">{caption}</div>
    </div>
  );
}

function Change({ headline }: { headline: Headline }) {
  const { fixed, broken, within_noise, p_value } = headline;
  const change = headline.score - headline.start_score;
  const arrow = verdict(change, headline) === "same" ? "" : change > 0 ? "▲ " : "▼ ";
  const moved = fixed + broken > 0;
  return (
    <Tile
      caption={moved ? `${count(fixed)} fixed, ${count(broken)} broken` : "since the start"}
      title={`The change since the start. Exact paired test: p = ${p_value.toPrecision(2)}`}
    >
      <b class={verdict(change, headline)}>
        {arrow}
        {scoreChange(change, headline)}
      </b>{" "}
      {moved &&
        headline.rows_name === "validation" &&
        (within_noise ? "within noise" : "beyond noise")}
    </Tile>
  );
}

function Test({ headline }: { headline: Headline }) {
  const { session } = useExplorer();
  const { test, test_score, edits_since_reveal: edits } = headline;
  if (test_score !== null) {
    return (
      <Tile
        caption={edits ? `test, ${counted(edits, "edit")} since` : "test"}
        title="The score on the test rows. Edits made since it was revealed may be led by it."
      >
        <b>{score(test_score, headline)}</b>
      </Tile>
    );
  }
  if (test === "absent" || !session.tools) return null;
  return (
    <Tile caption="Test: sealed">
      <Button
        look="outlined"
        title="Look once, when the tree is final. Edits made afterwards are counted."
        onClick={() => session.edit("reveal_test")}
      >
        Reveal
      </Button>
    </Tile>
  );
}
