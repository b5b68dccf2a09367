import type { ComponentChildren } from "preact";
import { useExplorer } from "../explorer";
import { count, score, scoreChange, scoreName, verdict } from "../format";
import { tr, trn } from "../language";
import { Button } from "../parts/Button";
import type { Headline } from "../session/protocol";

/** Nothing here is ever cut. Tiles wrap, and each keeps room for its longest text, so no edit moves the tree. */
export function Scoreboard() {
  const { session } = useExplorer();
  const headline = session.headline.value;
  const stale = session.stale.value;
  const { leaves, start_leaves, baseline_class } = headline;
  const [low, high] = [score(headline.low, headline), score(headline.high, headline)];
  const tuned = tr("tuned on these rows");
  return (
    <div role="status" class={stale ? "scoreboard stale" : "scoreboard"}>
      <div class="main">
        <b>{score(headline.score, headline)}</b>{" "}
        <Tile
          room={`${scoreName(headline)}\u2003${tuned}\u2002`}
          caption={trn(
            "95% interval {low} to {high}, {n} row",
            "95% interval {low} to {high}, {n} rows",
            headline.n_rows,
            { low, high },
          )}
        >
          {scoreName(headline)} {stale && <span class="tag">{tr("not current")}</span>}
          {!stale && headline.tuned && (
            <span
              class="tag"
              title={tr("Edits chosen by looking at these rows flatter their score.")}
            >
              {tuned}
            </span>
          )}
        </Tile>
      </div>{" "}
      <Tile
        room={`${count(start_leaves)} → ${count(Math.max(start_leaves, 10))}\u2002`}
        caption={trn("leaf", "leaves", leaves)}
      >
        {leaves !== start_leaves && <span class="muted">{count(start_leaves)} → </span>}
        <b>{count(leaves)}</b>
      </Tile>{" "}
      <Tile
        caption={headline.is_accuracy ? tr("majority") : tr("baseline")}
        title={tr("The score of always answering {name}", { name: baseline_class })}
      >
        <b>{score(headline.baseline, headline)}</b>
      </Tile>{" "}
      <Change headline={headline} /> <Test headline={headline} />
    </div>
  );
}

interface TileProps {
  caption: string;
  title?: string;
  /** Unseen text that keeps the tile as wide as it may have to be. */
  room?: string;
  children: ComponentChildren;
}

function Tile({ caption, title, room, children }: TileProps) {
  return (
    <div class="tile" title={title} data-room={room}>
      <div>{children}</div> <div class="muted">{caption}</div>
    </div>
  );
}

/** It stays empty until there is a change to tell of. */
function Change({ headline }: { headline: Headline }) {
  const { fixed, broken, within_noise, p_value, n_rows } = headline;
  const change = headline.score - headline.start_score;
  const same = verdict(change, headline) === "same";
  const moved = fixed + broken > 0;
  const rows = (fixed: number, broken: number) =>
    tr("{fixed} fixed, {broken} broken", { fixed: count(fixed), broken: count(broken) });
  const half = Math.floor(n_rows / 2);
  const room = `▼ −00.00 ${tr("beyond noise")}\n${rows(half, half)}`;
  if (!moved && same && !headline.tuned) return <div class="tile" data-room={room} />;
  return (
    <Tile
      room={room}
      caption={moved ? rows(fixed, broken) : tr("since the start")}
      title={tr("The change since the start. Exact paired test: p = {p}", {
        p: p_value.toPrecision(2),
      })}
    >
      <b class={verdict(change, headline)}>
        {same ? "" : change > 0 ? "▲ " : "▼ "}
        {scoreChange(change, headline)}
      </b>{" "}
      {(moved || !same) &&
        headline.rows_name === "validation" &&
        (within_noise ? tr("within noise") : tr("beyond noise"))}
    </Tile>
  );
}

function Test({ headline }: { headline: Headline }) {
  const { session } = useExplorer();
  const { test, test_score, edits_since_reveal: edits } = headline;
  const since = (n: number) => trn("test, {n} edit since", "test, {n} edits since", n);
  if (test_score !== null) {
    return (
      <Tile
        room={since(10)}
        caption={edits ? since(edits) : tr("test")}
        title={tr("The score on the test rows. Edits made since it was revealed may be led by it.")}
      >
        <b>{score(test_score, headline)}</b>
      </Tile>
    );
  }
  if (test === "absent" || !session.tools) return null;
  return (
    <Tile caption={tr("Test: sealed")}>
      <Button
        look="outlined"
        title={tr("Look once, when the tree is final. Edits made afterwards are counted.")}
        onClick={() => session.edit("reveal_test")}
      >
        {tr("Reveal")}
      </Button>
    </Tile>
  );
}
