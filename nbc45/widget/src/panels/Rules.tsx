import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { abridged } from "../format";
import { Remarks, Section } from "../inspector/Section";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { downloadExport } from "../parts/download";
import { Tabs } from "../parts/Tabs";
import { useShortened } from "../parts/useShortened";
import type { Section as Content } from "../session/messages";
import type { PanelKind } from "./kind";
import { Program } from "./Program";

export const rules: PanelKind = {
  title: () => tr("Simplified rules"),
  place: "analyse",
  offered: ({ session }) => !!session.tools?.has_train,
  Content: Rules,
  wide: true,
};

function Rules() {
  const { session } = useExplorer();
  const [tab, setTab] = useState<"list" | "sql" | "python">("list");
  const sheet = useAnswer("rules");
  const offer = useAnswer("export_offer", { of: "rules" }).value;
  const titles = {
    list: tr("Rules"),
    ...(offer?.dialects.length && { sql: tr("SQL") }),
    ...(offer?.python && { python: tr("Python") }),
  };
  const shown = tab in titles ? tab : "list";
  return (
    <Tabs label={tr("Simplified rules")} tab={shown} {...{ titles, setTab }}>
      {shown === "sql" && <Program of="rules" language="sql" dialects={offer?.dialects} />}
      {shown === "python" && <Program of="rules" language="python" />}
      {shown === "list" && (
        <Answered answer={sheet}>
          {({ scores, rules }) => (
            <>
              <div class="whole-words">
                <Section {...scores} title={tr("Beside the tree")} />
              </div>
              <RuleTable {...rules} />
              <div class="actions" role="group" aria-label={tr("Download")}>
                {tr("Download")}
                {offer?.files.map(([name, title]) => (
                  <Button key={name} look="outlined" onClick={() => downloadExport(session, name)}>
                    {title}
                  </Button>
                ))}
              </div>
            </>
          )}
        </Answered>
      )}
    </Tabs>
  );
}

/** Each rule has a line to itself above its figures, so that a narrow panel cuts neither. */
function RuleTable({ head, rows, remarks }: Content) {
  const [shown, more] = useShortened(rows, 30);
  const figures = head.slice(3);
  return (
    <>
      <table class="rule-list" aria-label={tr("Rules")}>
        <thead>
          <tr>
            <td />
            {figures.map((title) => (
              <th key={title}>{title}</th>
            ))}
          </tr>
        </thead>
        {shown.map(([number, rule, label, ...values]) => (
          <tbody key={number}>
            <tr>
              <th>{number}</th>
              <td class="wide" colSpan={figures.length} title={rule}>
                {abridged(rule)} → <b>{label}</b>
              </td>
            </tr>
            <tr class="muted">
              <td />
              {values.map((value, at) => (
                <td key={at}>{value}</td>
              ))}
            </tr>
          </tbody>
        ))}
      </table>
      {more}
      <Remarks remarks={remarks} />
    </>
  );
}
