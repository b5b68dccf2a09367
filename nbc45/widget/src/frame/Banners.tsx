import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr, trn } from "../language";
import { Button } from "../parts/Button";
import { CarryOffer } from "./CarryOffer";

/** Lasting messages stand above the tree. */
export function Banners() {
  const { session } = useExplorer();
  const [notices, setNotices] = useState(session.tools?.notices ?? []);
  return (
    <>
      {notices.map((notice) => (
        <Banner key={notice} onClose={() => setNotices(notices.filter((text) => text !== notice))}>
          {notice}
        </Banner>
      ))}
      {!session.link.gone.value && <Offer />}
      {!session.link.gone.value && session.tools && <CarryOffer place={session.tools.place} />}
    </>
  );
}

function Offer() {
  const explorer = useExplorer();
  const { versions } = explorer.session;
  const offer = versions?.offer.value;
  if (!versions || !offer) return null;
  const n = offer.edits.length;
  return (
    <div class="banner offer">
      <span>
        {n
          ? trn(
              "You last saw this tree with {n} edit.",
              "You last saw this tree with {n} edits.",
              n,
            )
          : tr("You last saw this tree with no edits.")}
      </span>
      <Button look="primary" onClick={() => versions.takeOffer(offer)}>
        {tr("Bring back")}
      </Button>
      <Button onClick={() => versions.declineOffer(offer)}>{tr("Discard")}</Button>
      {versions.all.value.length > 1 && (
        <Button onClick={() => explorer.open("versions")}>{tr("Earlier versions")}</Button>
      )}
    </div>
  );
}

/** Passing messages float over the tree, so that it does not jump, and leave the panel free. */
export function Alerts() {
  const { session } = useExplorer();
  const { versions } = session;
  const gone = session.link.gone.value;
  return (
    <div class="floating" role="alert">
      {gone && (
        <Banner>
          {tr(
            "The kernel has stopped or restarted, so the score is not current. Run the cell again to go on with your edits.",
          )}
        </Banner>
      )}
      {session.busy.value && (
        <Banner>
          {tr("The kernel is busy. The tree and the score will follow when it answers.")}
        </Banner>
      )}
      {versions?.unkept.value && (
        <Banner onClose={() => (versions.unkept.value = false)}>
          {tr(
            'This browser will not keep your edits. Copy them as code, or pass edits="file.json".',
          )}
        </Banner>
      )}
      {session.error.value && (
        <Banner onClose={() => (session.error.value = null)}>{session.error.value}</Banner>
      )}
    </div>
  );
}

function Banner({ children, onClose }: { children: ComponentChildren; onClose?(): void }) {
  return (
    <div class="banner">
      <span>{children}</span>
      {onClose && <Button icon="close" title={tr("Dismiss")} onClick={onClose} />}
    </div>
  );
}
