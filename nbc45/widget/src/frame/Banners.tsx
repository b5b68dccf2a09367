import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr, trn } from "../language";
import { Button } from "../parts/Button";

/** Lasting messages stand above the tree. */
export function Banners() {
  const { session } = useExplorer();
  const [notices, setNotices] = useState(session.tools?.notices ?? []);
  const earlier = session.earlier.value.length;
  const gone = session.link.gone.value;
  return (
    <>
      {notices.map((notice) => (
        <Banner key={notice} onClose={() => setNotices(notices.filter((text) => text !== notice))}>
          {notice}
        </Banner>
      ))}
      {earlier > 0 && !gone && (
        <div class="banner offer">
          <span>
            {trn(
              "You made {n} edit to this tree earlier.",
              "You made {n} edits to this tree earlier.",
              earlier,
            )}
          </span>
          <Button look="primary" onClick={() => session.bringBack()}>
            {tr("Bring back")}
          </Button>
          <Button onClick={() => session.forgetEarlier()}>{tr("Discard")}</Button>
        </div>
      )}
    </>
  );
}

/** Passing messages float over the tree, so that it does not jump, and leave the panel free. */
export function Alerts() {
  const { session } = useExplorer();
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
      {session.unkept.value && (
        <Banner onClose={() => (session.unkept.value = false)}>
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
