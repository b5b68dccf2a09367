import { useExplorer } from "../explorer";
import { Inspector, NodeTitle } from "../inspector/Inspector";
import { tr } from "../language";
import type { PanelKind } from "./kind";
import { Rebuild } from "./Rebuild";

export const node: PanelKind = {
  title: () => tr("Inspector"),
  Heading: NodeTitle,
  Content: Inspector,
  Foot: RebuildSelected,
  passive: true,
};

function RebuildSelected() {
  const node = useExplorer().session.selected.value;
  return node && <Rebuild key={node.id} node={node} />;
}
