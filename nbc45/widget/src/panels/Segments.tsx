import { useEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count } from "../format";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { Drawn } from "../parts/Drawn";
import { download } from "../parts/download";
import { Scroller } from "../parts/Scroller";
import type { SegmentFigures, SegmentLine } from "../session/messages";
import type { PanelKind } from "./kind";

const STEP = 50;

export const segments: PanelKind = {
  title: () => tr("Segments"),
  place: "analyse",
  Content: Segments,
  wide: true,
};

function Segments() {
  const { session } = useExplorer();
  const [most, setMost] = useState(STEP);
  const save = (name: string) =>
    session.ask("export", { name }).then((text) => download(name, text), session.report);
  return (
    <Answered answer={useAnswer("segments", { most })}>
      {({ event, lines, n_segments, remarks, curves }) => (
        <>
          <div class="actions">
            <EventChoice event={event} />
            <Button onClick={() => save("segments.csv")}>{tr("Download as CSV")}</Button>
            <Button onClick={() => save("report.html")}>{tr("Download the report")}</Button>
          </div>
          <Table lines={lines} />
          {n_segments > lines.length && (
            <Button icon="down" onClick={() => setMost(most + 2 * STEP)}>
              {tr("Show more of the {n} segments", { n: count(n_segments) })}
            </Button>
          )}
          <Drawn html={curves} />
          {remarks.map((remark) => (
            <p key={remark} class="muted">
              {remark}
            </p>
          ))}
        </>
      )}
    </Answered>
  );
}

function EventChoice({ event }: { event: number | null }) {
  const { session } = useExplorer();
  const { classes } = session.about;
  return (
    <label class="choice">
      {tr("Event")}
      <select
        value={event ?? ""}
        onChange={({ currentTarget }) =>
          session.edit("choose_event", { label: classes[Number(currentTarget.value)] })
        }
      >
        {event === null && (
          <option value="" disabled>
            {tr("Choose a class")}
          </option>
        )}
        {classes.map((name, at) => (
          <option key={at} value={at}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function Table({ lines }: { lines: SegmentLine[] }) {
  const { view } = useExplorer();
  useEffect(() => () => view.light(null), []);
  const names = [tr("rows"), tr("share"), tr("rate"), tr("lift"), tr("cum. gain")];
  return (
    <Scroller name={tr("Segment table")}>
      <table class="segments" onPointerLeave={() => view.light(null)}>
        <thead>
          <tr class="sides">
            <th colSpan={5}>{tr("training")}</th>
            <th colSpan={5}>{tr("validation")}</th>
          </tr>
          <tr class="figures">
            {[...names, ...names].map((name, at) => (
              <th key={at}>{name}</th>
            ))}
          </tr>
        </thead>
        {lines.map((line) => (
          <Segment key={line.id} line={line} />
        ))}
      </table>
    </Scroller>
  );
}

function Segment({ line }: { line: SegmentLine }) {
  const { view } = useExplorer();
  const { id, name, rule, prediction, note, marks } = line;
  const show = () => {
    view.reveal([id]);
    view.focus(String(id));
  };
  return (
    <tbody
      class={view.focused.value?.item.key === String(id) ? "current" : undefined}
      onPointerEnter={() => view.light([id])}
    >
      <tr>
        <td colSpan={10} class="wide">
          <button
            type="button"
            onFocus={() => view.light([id])}
            onBlur={() => view.light(null)}
            onClick={show}
          >
            <b>{name ? `#${id} ${name}` : `#${id}`}</b> {rule} → {prediction}
          </button>
          {marks.map((mark) => (
            <mark key={mark}>{mark}</mark>
          ))}
          {note && <div class="muted">{note}</div>}
        </td>
      </tr>
      <tr class="figures">
        <Figures {...line.training} side={tr("training")} />
        <Figures {...line.validation} side={tr("validation")} />
      </tr>
    </tbody>
  );
}

function Figures({
  rows,
  share,
  rate,
  interval,
  lift,
  gain,
  side,
}: SegmentFigures & { side: string }) {
  return (
    <>
      <td data-side={side}>{rows}</td>
      <td>{share}</td>
      <td>
        <b>{rate}</b>
        <small class="muted">{interval}</small>
      </td>
      <td>{lift}</td>
      <td>{gain}</td>
    </>
  );
}
