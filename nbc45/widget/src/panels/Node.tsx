import { Inspector, NodeTitle } from "../inspector/Inspector";
import { tr } from "../language";
import type { PanelKind } from "./kind";

export const node: PanelKind = {
  title: () => tr("Inspector"),
  Heading: NodeTitle,
  Content: Inspector,
  passive: true,
};
