import { useMemo } from "preact/hooks";
import { useExplorer } from "../explorer";
import { abridged } from "../format";
import { tr } from "../language";
import { conditionOf } from "../parts/conditionOf";
import { linear } from "../parts/Plot";
import type { Plane, Region } from "../session/messages";
import { lineage } from "../session/nodes";

const [WIDTH, HEIGHT, MARGIN] = [348, 250, 18];
const x = linear(0, 1, MARGIN, WIDTH - 1);
const y = linear(0, 1, HEIGHT - MARGIN, 1);

interface Props {
  plane: Plane;
  /** The position of the row at whose values the other columns are held. */
  like: number | null;
  onPick(position: number): void;
}

/** Pointing at a region lights its leaf, and pointing at a node outlines its regions. */
export function RegionPlot({ plane, like, onPick }: Props) {
  const { session, view } = useExplorer();
  const { colors, features } = session.about;
  const nodes = session.nodes.value;
  const marked = (view.hovered.value ?? view.focused.value.item).members.map(({ id }) => id);
  const isMarked = ({ node }: Region) =>
    marked[0] !== 0 && lineage(nodes, node).some((id) => marked.includes(id));

  const dots = useMemo(
    () =>
      plane.dots.map((dot) => (
        <circle
          key={dot.position}
          class={[dot.wrong && "wrong", dot.elsewhere && "faint", dot.position === like && "held"]
            .filter(Boolean)
            .join(" ")}
          cx={x(dot.x)}
          cy={y(dot.y)}
          r={dot.position === like ? 6 : plane.dots.length > 200 ? 2.5 : 4}
          fill={colors[dot.label] ?? "grey"}
          onPointerUp={() => plane.held.length && onPick(dot.position)}
        />
      )),
    [plane],
  );
  const name = tr("The tree's regions over {x} and {y}", {
    x: features[plane.x.feature],
    y: features[plane.y.feature],
  });
  return (
    <svg class="plot regions" role="img" aria-label={name} viewBox={`0 0 ${WIDTH} ${HEIGHT}`}>
      <g onPointerLeave={() => view.light(null)}>
        {plane.regions.map((region, at) => (
          <rect
            key={at}
            class={isMarked(region) ? "marked" : ""}
            {...frameOf(region)}
            fill={colors[region.label]}
            onPointerEnter={() => view.light([region.node])}
            onPointerUp={() => view.reveal([region.node])}
          >
            <title>
              {[
                ...lineage(nodes, region.node)
                  .slice(1)
                  .map((id) => conditionOf(nodes, session.about, nodes[id])),
                `→ ${session.about.classes[region.label]}`,
              ].join("\n")}
            </title>
          </rect>
        ))}
      </g>
      <g>{dots}</g>
      {plane.x.ticks.map(([at, text]) => (
        <text key={at} x={x(at)} y={HEIGHT - 4} text-anchor={at < 0.5 ? "start" : "end"}>
          {abridged(text)}
        </text>
      ))}
      {plane.y.ticks.map(([at, text]) => (
        <text
          key={at}
          transform={`translate(12 ${y(at)}) rotate(-90)`}
          text-anchor={at < 0.5 ? "start" : "end"}
        >
          {abridged(text)}
        </text>
      ))}
    </svg>
  );
}

function frameOf({ edges: [left, right, bottom, top] }: Region) {
  return { x: x(left), y: y(top), width: x(right) - x(left), height: y(bottom) - y(top) };
}
