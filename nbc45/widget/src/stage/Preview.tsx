import { clamp } from "../drawing/camera";
import { useExplorer } from "../explorer";
import { previewLines } from "../format";
import { trn } from "../language";

const SIZE = { width: 250, height: 70 };

/** What the prune or restore button that is pointed at would do. */
export function Preview() {
  const { view, session } = useExplorer();
  const box = view.scene.value.byKey.get(view.pointed.value ?? "");
  if (!box || session.stale.value) return null;

  const [node] = box.item.members;
  const { x, y, zoom } = view.camera.value;
  const { width, height } = view.size.value;
  const [top, bottom] = [-1, 1].map((side) => (box.y + (side * box.height) / 2) * zoom + y);
  const style = {
    width: `${SIZE.width}px`,
    left: `${clamp((box.x + box.width) * zoom + x - SIZE.width, 4, width - SIZE.width - 4)}px`,
    ...(top > SIZE.height ? { bottom: `${height - top + 6}px` } : { top: `${bottom + 6}px` }),
  };
  return (
    <div class="preview" role="tooltip" style={style}>
      <b>
        {node.pruned
          ? trn("Restore {n} leaf", "Restore {n} leaves", node.leaves)
          : trn("Prune {n} leaf to one", "Prune {n} leaves to one", node.leaves)}
      </b>
      {previewLines(node, session.headline.value).map((line) => (
        <div key={line}>{line}</div>
      ))}
    </div>
  );
}
