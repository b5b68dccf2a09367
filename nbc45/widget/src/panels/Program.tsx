import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr, trn } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { download } from "../parts/download";
import { Scroller } from "../parts/Scroller";
import type { ExportOffer } from "../session/messages";
import type { Args } from "../session/protocol";
import type { PanelKind } from "./kind";

type Settings = Args<"program">;
type Output = Settings["outputs"][number];

const LINES_SHOWN = 300;

export const sql: PanelKind = { title: () => tr("SQL"), Content: Sql, wide: true };
export const python: PanelKind = {
  title: () => tr("Python"),
  Content: () => <Program of="tree" language="python" />,
  wide: true,
};

function Sql() {
  return (
    <Answered answer={useAnswer("export_offer", { of: "tree" })}>
      {({ dialects }) => <Program of="tree" language="sql" dialects={dialects} />}
    </Answered>
  );
}

interface Props {
  of: Settings["of"];
  language: Settings["language"];
  dialects?: ExportOffer["dialects"];
}

/** The edited tree or its rules as a program, with a choice of what it returns. */
export function Program({ of, language, dialects }: Props) {
  const { about } = useExplorer().session;
  const [outputs, setOutputs] = useState<Output[]>(["prediction"]);
  const [event, setEvent] = useState(about.event ?? 0);
  const [wanted, setDialect] = useState<string | null>(null);
  const [table, setTable] = useState("");
  const [dialect] = dialects?.find(([name]) => name === wanted) ?? dialects?.[0] ?? [null];
  const titles: Record<Output, string> = {
    prediction: tr("Class"),
    segment: of === "tree" ? tr("Segment") : tr("Rule"),
    probability: tr("Probability"),
  };
  const kinds = Object.keys(titles) as Output[];
  const toggle = (kind: Output) =>
    setOutputs(kinds.filter((each) => outputs.includes(each) !== (each === kind)));
  const settings = { of, language, outputs, event, dialect, table: table.trim() || undefined };
  const answer = useAnswer("program", settings);
  return (
    <>
      {dialects && (
        <div class="entry">
          <span aria-hidden="true">{tr("Dialect")}</span>
          <select
            aria-label={tr("Dialect")}
            value={dialect ?? ""}
            onChange={({ currentTarget }) => setDialect(currentTarget.value || null)}
          >
            {dialects.map(([name, title]) => (
              <option key={title} value={name ?? ""}>
                {title}
              </option>
            ))}
          </select>
          <span aria-hidden="true">{tr("Table")}</span>
          <input
            aria-label={tr("Table")}
            placeholder="data"
            value={table}
            onInput={({ currentTarget }) => setTable(currentTarget.value)}
          />
        </div>
      )}
      <div class="entry wrapping" role="group" aria-label={tr("Outputs")}>
        <span>{tr("Outputs")}</span>
        {kinds.map((kind) => (
          <label key={kind}>
            <input
              type="checkbox"
              checked={outputs.includes(kind)}
              disabled={`${outputs}` === kind}
              onChange={() => toggle(kind)}
            />
            {titles[kind]}
          </label>
        ))}
        {outputs.includes("probability") && (
          <select
            aria-label={tr("The class whose probability is given")}
            value={event}
            onChange={({ currentTarget }) => setEvent(currentTarget.selectedIndex)}
          >
            {about.classes.map((name, label) => (
              <option key={label} value={label}>
                {name}
              </option>
            ))}
          </select>
        )}
      </div>
      <Answered answer={answer}>
        {(text) => (
          <Source text={text} name={`${of}.${language === "sql" ? "sql" : "py"}`} {...answer} />
        )}
      </Answered>
    </>
  );
}

function Source({ text, name, current }: { text: string; name: string; current: boolean }) {
  const { session } = useExplorer();
  const [copied, setCopied] = useState<string>();
  const copy = async () => {
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  const lines = text.split("\n");
  const left = lines.length - LINES_SHOWN;
  return (
    <>
      <div class="actions">
        <Button look="primary" disabled={!current} onClick={() => download(name, text)}>
          {tr("Download")}
        </Button>
        {navigator.clipboard && (
          <Button look="outlined" disabled={!current} onClick={() => copy().catch(session.report)}>
            {tr("Copy")}
          </Button>
        )}
        <span aria-live="polite">{copied === text && tr("Copied to the clipboard.")}</span>
      </div>
      <Scroller name={name}>
        <pre class="program">{lines.slice(0, LINES_SHOWN).join("\n")}</pre>
      </Scroller>
      {left > 0 && (
        <p class="muted">
          {trn("The file has {n} more line.", "The file has {n} more lines.", left)}
        </p>
      )}
    </>
  );
}
