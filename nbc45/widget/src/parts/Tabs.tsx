import type { ComponentChildren } from "preact";
import { stepFocus } from "./stepFocus";

interface Props<Tab extends string> {
  label: string;
  titles: Partial<Record<Tab, string>>;
  tab: Tab;
  setTab(tab: NoInfer<Tab>): void;
  children: ComponentChildren;
}

/** A strip of tabs above the content of the chosen one. */
export function Tabs<Tab extends string>({ label, titles, tab, setTab, children }: Props<Tab>) {
  return (
    <>
      <div
        role="tablist"
        aria-label={label}
        onKeyDown={(event) => stepFocus(event, "ArrowLeft", "ArrowRight")?.click()}
      >
        {(Object.entries(titles) as [Tab, string][]).map(([name, title]) => (
          <button
            key={name}
            type="button"
            role="tab"
            aria-selected={name === tab}
            tabIndex={name === tab ? 0 : -1}
            onClick={() => setTab(name)}
          >
            {title}
          </button>
        ))}
      </div>
      <div role="tabpanel" aria-label={titles[tab]}>
        {children}
      </div>
    </>
  );
}
