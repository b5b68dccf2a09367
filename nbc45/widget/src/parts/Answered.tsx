import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { tr } from "../language";
import type { Args, Questions, Answer as Reply } from "../session/protocol";

export interface Answer<Value> {
  value?: Value;
  error?: string;
  /** Whether it answers the present question about the present tree. */
  current: boolean;
}

/** The kernel's answer to a question, asked again after each edit. */
export function useAnswer<Name extends keyof Questions>(
  name: Name,
  args?: Args<Name>,
  asked = true,
) {
  const { session } = useExplorer();
  const question = JSON.stringify([args, asked, session.revision.value]);
  const [last, setLast] = useState<{ question?: string; value?: Reply<Name>; error?: string }>({});
  useLayoutEffect(() => {
    if (!asked) return setLast({});
    let wanted = true;
    session.ask(name, args).then(
      (value) => wanted && setLast({ question, value }),
      (error) => wanted && setLast(({ value }) => ({ question, value, error: error.message })),
    );
    return () => {
      wanted = false;
    };
  }, [question]);
  return { ...last, current: last.question === question } as Answer<Reply<Name>>;
}

interface Props<Value> {
  answer: Answer<Value>;
  children(value: Value): ComponentChildren;
}

/** An answer once it has come; an outdated one fades until the next replaces it. */
export function Answered<Value>({ answer: { value, error, current }, children }: Props<Value>) {
  if (error) {
    return (
      <p class="problem" role="alert">
        {error}
      </p>
    );
  }
  return (
    <div class={value === undefined ? undefined : "answer"} aria-busy={!current}>
      {value === undefined ? <p class="muted">{tr("Waiting for the kernel…")}</p> : children(value)}
    </div>
  );
}
