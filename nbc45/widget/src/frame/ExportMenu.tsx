import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr } from "../language";
import { useAnswer } from "../parts/Answered";
import { downloadExport } from "../parts/download";
import { type Choice, Menu } from "../parts/Menu";

/** What some models do not take joins the end of the menu, once the kernel has tried it. */
export function ExportMenu({ panels, files }: { panels: Choice[]; files: [string, string][] }) {
  const explorer = useExplorer();
  const { session } = explorer;
  const [openedAt, setOpenedAt] = useState<number>();
  const revision = session.revision.value;
  const offer = useAnswer("export_offer", { of: "tree" }, openedAt === revision).value;
  const saving = ([name, text]: [string, string]) => ({
    text,
    choose: () => downloadExport(session, name),
  });
  const simplified = session.tools?.has_train
    ? [{ text: tr("Simplified rules…"), choose: () => explorer.open("rules") }]
    : [];
  const programs = [
    ...(offer?.dialects.length ? [{ text: tr("SQL…"), choose: () => explorer.open("sql") }] : []),
    ...(offer?.python ? [{ text: tr("Python…"), choose: () => explorer.open("python") }] : []),
    ...(offer?.files.map(saving) ?? []),
  ];
  return (
    <Menu
      title={tr("Export")}
      groups={[[...panels, ...simplified], files.map(saving), programs]}
      onOpen={() => setOpenedAt(revision)}
    />
  );
}
