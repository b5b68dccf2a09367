import type { ComponentType } from "preact";
import type { Explorer } from "../explorer";

/** What a panel's file exports, and `all.ts` lists. */
export interface PanelKind {
  title(): string;
  Content: ComponentType;
  /** Where its opener stands: in the toolbar, in one of the Analyse menu's three parts, or in Export. */
  place?: "toolbar" | "analyse" | "workings" | "history" | "export";
  /** Whether this explorer has what the panel needs. */
  offered?(explorer: Explorer): boolean;
  /** In the panel's heading, in place of the title. */
  Heading?: ComponentType;
  /** Under the content, where it does not scroll. */
  Foot?: ComponentType;
  /** It leaves the keyboard's focus with whatever opened it. */
  passive?: boolean;
  /** It holds a wide table, and takes more than half of the explorer. */
  wide?: boolean;
}
