import { useExplorer } from "../explorer";
import { tr, trn } from "../language";
import { Button } from "../parts/Button";
import type { PanelKind } from "./kind";

export const versions: PanelKind = {
  title: () => tr("Earlier versions"),
  place: "history",
  Content: Versions,
};

const actions = (): Record<string, string> => ({
  auto_prune: tr("auto prune"),
  carry_over: tr("carry over"),
  choose_event: tr("choose event"),
  decide_by: tr("decide by"),
  grow: tr("grow"),
  merge: tr("merge"),
  name: tr("name"),
  prune: tr("prune"),
  rebuild: tr("rebuild"),
  regrow: tr("regrow"),
  relabel: tr("relabel"),
  resize: tr("resize"),
  restore: tr("restore"),
  split: tr("split"),
});

function Versions() {
  const { session } = useExplorer();
  const earlier = session.versions?.all.value ?? [];
  if (!earlier.length) {
    return (
      <p class="muted">
        {tr("Edits are listed here when a reset or a new run takes their place.")}
      </p>
    );
  }
  const words = actions();
  const time = new Intl.DateTimeFormat(session.speech.value.language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return (
    <div role="list">
      {earlier.map(({ edits, saved, notebook, bringBack, discard }) => (
        <div role="listitem" class="rule" key={JSON.stringify(edits)}>
          <b>{trn("{n} edit", "{n} edits", edits.length)}</b>{" "}
          <span class="muted">{saved ? time.format(saved) : ""}</span>
          {notebook && <div class="muted">{notebook.split(/[\\/]/).at(-1)}</div>}
          <div class="muted">
            {[...new Set(edits.map((edit) => words[String(edit?.action)] ?? edit?.action))].join(
              ", ",
            )}
          </div>
          <div class="actions">
            <Button look="outlined" onClick={bringBack}>
              {tr("Bring back")}
            </Button>
            <Button onClick={discard}>{tr("Discard")}</Button>
          </div>
        </div>
      ))}
    </div>
  );
}
