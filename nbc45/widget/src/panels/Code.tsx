import { useEffect, useState } from "preact/hooks";
import { tr } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { Scroller } from "../parts/Scroller";
import type { PanelKind } from "./kind";

export const code: PanelKind = { title: () => tr("Copy as code"), place: "export", Content: Code };

function Code() {
  return <Answered answer={useAnswer("code")}>{(code) => <Listing code={code} />}</Answered>;
}

/** Opening it copies the code. Later edits change the listing, and leave the clipboard alone. */
function Listing({ code }: { code: string }) {
  const [copied, setCopied] = useState<string | null>(null);
  const [refused, setRefused] = useState(false);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(code);
      setCopied(code);
    } catch {
      setRefused(true);
    }
  };
  useEffect(() => void copy(), []);
  const note = refused ? tr("The browser refused: select it and copy by hand.") : "";
  return (
    <>
      <div class="actions">
        <Button look="outlined" onClick={copy}>
          {tr("Copy")}
        </Button>
        <span aria-live="polite">{copied === code ? tr("Copied to the clipboard.") : note}</span>
      </div>
      <Scroller name={tr("Code")}>
        <pre>{code}</pre>
      </Scroller>
    </>
  );
}
