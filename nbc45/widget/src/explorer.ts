import { computed, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { TreeView } from "./drawing/view";
import { tr } from "./language";
import type * as panels from "./panels/all";
import { childrenOf, isTest, type Nodes, type TreeNode } from "./session/nodes";
import type { Args } from "./session/protocol";
import type { Session } from "./session/session";

export type PanelName = keyof typeof panels;

/** A tree of no more leaves needs no map. */
const FEW_LEAVES = 4;

/** One view of a session: its drawing and the panel beside it. */
export class Explorer {
  readonly view: TreeView;
  readonly panel = signal<PanelName | null>(null);
  /** Whether the user has shown or hidden the map. */
  readonly mapWanted = signal<boolean | null>(null);
  readonly mapShown = computed(() => {
    const { leaves, start_leaves } = this.session.headline.value;
    return this.mapWanted.value ?? Math.max(leaves, start_leaves) > FEW_LEAVES;
  });
  /** Whether the map is coloured by mistakes, not by class. */
  readonly mapsMistakes = signal(false);
  /** The row to follow: one of the user's, or typed values by column. */
  readonly followed = signal<Args<"trace">>({ at: { of: "validation", position: 0 } });
  /** Where the Steps panel stands: the position of its method, and the steps taken. */
  readonly playhead = signal({ method: 0, at: 0 });
  /** The tree at a step of growing or pruning, which is drawn in place of the present one. */
  readonly staged = signal<Nodes | null>(null);
  readonly drawn = computed(() => this.staged.value ?? this.session.nodes.value);

  constructor(readonly session: Session) {
    this.view = new TreeView(session.nodes.peek(), session.about, session.captions.peek());
  }

  inspect(node: TreeNode) {
    this.view.focus(String(node.id));
    this.panel.value = "node";
    this.session.select(node.id);
  }

  /** Show a panel in place of the present one, or none. */
  open(panel: PanelName | null) {
    if (this.panel.peek() === "node") this.session.select(null);
    this.panel.value = panel;
  }

  stage(nodes: Nodes | null) {
    this.staged.value = nodes;
    this.view.setNodes(this.drawn.peek());
    if (!nodes && this.panel.peek() !== "node") this.view.foldToFit();
  }

  pruneOrRestore(node: TreeNode) {
    if (!node.edges.length || this.staged.peek()) return;
    this.view.focus(String(node.id));
    this.session.edit(node.pruned ? "restore" : "prune", { node: node.id });
  }

  /** Make an edit that gives a node new branches, and show them. */
  async branchOut(node: TreeNode, name: "split" | "grow", args: object) {
    const made = await this.session.edit(name, { node: node.id, ...args });
    if (made) this.view.unfold([node.id]);
  }

  /** Put the best subtree of so many leaves in a node's place, and show it. */
  async rebuild(node: number, leaves: number) {
    if (!(await this.session.edit("rebuild", { node, leaves }))) return;
    const nodes = this.session.nodes.peek();
    this.view.setNodes(nodes);
    if (leaves > 1 && !isTest(nodes[node]))
      this.session.error.value = tr("The search found no tree that is better than one leaf here.");
    const subtree = [nodes[node]];
    for (const each of subtree) subtree.push(...childrenOf(nodes, each));
    if (node) this.view.unfold(subtree.map(({ id }) => id));
    else this.view.foldToFit();
  }
}

export const ExplorerContext = createContext<Explorer | null>(null);

export function useExplorer(): Explorer {
  return useContext(ExplorerContext) as Explorer;
}
