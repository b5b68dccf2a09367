import { signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { TreeView } from "./drawing/view";
import type { TreeNode } from "./session/nodes";
import type { Session } from "./session/session";

export type ToolName = "size" | "follow" | "columns" | "confusion" | "code" | "help";

/** One view of a session: its drawing and the panel beside it. */
export class Explorer {
  readonly view: TreeView;
  readonly panel = signal<ToolName | "node" | null>(null);
  /** The row to follow: a validation row, or typed values by column. */
  readonly followed = signal<{ position: number } | { row: Record<string, string> }>({
    position: 0,
  });

  constructor(readonly session: Session) {
    this.view = new TreeView(session.nodes.peek());
  }

  inspect(node: TreeNode) {
    this.view.focus(String(node.id));
    this.panel.value = "node";
    this.session.select(node.id);
  }

  /** Show a panel in place of the present one, or none. */
  open(panel: ToolName | null) {
    if (this.panel.peek() === "node") this.session.select(null);
    this.view.keepFolds();
    this.panel.value = panel;
  }

  pruneOrRestore(node: TreeNode) {
    if (!node.edges.length) return;
    this.view.focus(String(node.id));
    this.session.edit(node.pruned ? "restore" : "prune", { node: node.id });
  }

  /** Make an edit that gives a node new branches, and show them. */
  async branchOut(node: TreeNode, name: "split" | "grow", args: object) {
    const made = await this.session.edit(name, { node: node.id, ...args });
    if (made) this.view.unfold([String(node.id)]);
  }
}

export const ExplorerContext = createContext<Explorer | null>(null);

export function useExplorer(): Explorer {
  return useContext(ExplorerContext) as Explorer;
}
