import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { counted } from "../format";
import { Button } from "../parts/Button";

/** Lasting messages stand above the tree. Passing ones float over it, so that it does not jump. */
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
          <span>You made {counted(earlier, "edit")} to this tree earlier.</span>
          <Button look="primary" onClick={() => session.bringBack()}>
            Bring back
          </Button>
          <Button onClick={() => session.forgetEarlier()}>Discard</Button>
        </div>
      )}
      <div class="floating" role="alert">
        {gone && (
          <Banner>
            The kernel has stopped or restarted, so the score is not current. Run the cell again to
            go on with your edits.
          </Banner>
        )}
        {session.busy.value && (
          <Banner>The kernel is busy. The tree and the score will follow when it answers.</Banner>
        )}
        {session.unkept.value && (
          <Banner onClose={() => (session.unkept.value = false)}>
            This browser will not keep your edits. Copy them as code, or pass edits="file.json".
          </Banner>
        )}
        {session.error.value && (
          <Banner onClose={() => (session.error.value = null)}>{session.error.value}</Banner>
        )}
      </div>
    </>
  );
}

function Banner({ children, onClose }: { children: ComponentChildren; onClose?(): void }) {
  return (
    <div class="banner">
      <span>{children}</span>
      {onClose && <Button icon="close" title="Dismiss" onClick={onClose} />}
    </div>
  );
}
