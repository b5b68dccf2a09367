import { useEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr, trn } from "../language";
import { Button } from "../parts/Button";
import { read, write } from "../session/keepsake";
import type { Place, Shape } from "../session/messages";

/** The tree that edits made of a fitted one. */
interface Shaped {
  fitted: string;
  shape: Shape;
}

const MOST_KEPT = 3;
const PAUSE_MS = 300;

/** Keeps the tree that is shaped in this cell, and offers it once the cell has fitted another. */
export function CarryOffer({ place }: { place: Place }) {
  const { session, view } = useExplorer();
  const key = `nbc45:shapes:${place.notebook}:${place.cell}`;
  const fitted = session.about.fingerprint;
  const [offer, setOffer] = useState<Shaped | null>(null);

  useEffect(() => {
    const [last] = kept(key);
    if (!last || last.fitted === fitted) return;
    session.ask("can_carry", { shape: last.shape }).then(
      (can) => can && setOffer(last),
      () => {},
    );
  }, []);

  const edits = session.edits.value;
  useEffect(() => {
    if (!edits.length) return;
    const keep = (shape: Shape | null) => {
      const others = kept(key).filter((each) => each.fitted !== fitted);
      if (shape) write(key, [{ fitted, shape }, ...others].slice(0, MOST_KEPT));
    };
    const timer = setTimeout(() => session.ask("shape").then(keep, () => {}), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [edits]);

  if (!offer) return null;
  const { shape } = offer;
  const carry = async () => {
    if (!(await session.edit("carry_over", { shaped: shape }))) return;
    setOffer(null);
    view.setNodes(session.nodes.peek(), session.captions.peek(), session.about);
    view.foldToFit();
  };
  return (
    <div class="banner offer">
      <span>
        {trn(
          "Before this fit, you shaped a tree of {n} leaf here.",
          "Before this fit, you shaped a tree of {n} leaves here.",
          shape.parts.filter((part) => !part.column).length,
        )}
      </span>
      <Button look="primary" onClick={carry}>
        {tr("Carry it over to these rows")}
      </Button>
      <Button icon="close" title={tr("Dismiss")} onClick={() => setOffer(null)} />
    </div>
  );
}

/** Newest first. */
function kept(key: string): Shaped[] {
  const stored = read(key);
  return Array.isArray(stored) ? stored.filter((each) => each?.shape) : [];
}
