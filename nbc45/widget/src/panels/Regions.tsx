import { useEffect, useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { count } from "../format";
import { tr, trn } from "../language";
import { Answered, useAnswer } from "../parts/Answered";
import { Button } from "../parts/Button";
import { Name } from "../parts/Name";
import { useShortened } from "../parts/useShortened";
import type { Plane } from "../session/messages";
import type { Args } from "../session/protocol";
import type { PanelKind } from "./kind";
import { RegionPlot } from "./RegionPlot";

export const regions: PanelKind = {
  title: () => tr("Decision regions"),
  place: "workings",
  Content: Regions,
};

function Regions() {
  const { session, view } = useExplorer();
  const [asked, setAsked] = useState<Args<"regions">>({
    x: null,
    y: null,
    of: session.tools?.has_train ? "training" : "validation",
    like: null,
  });
  const change = (to: Partial<typeof asked>) => setAsked({ ...asked, ...to });
  useEffect(() => () => view.light(null), []);

  const axis = (title: string, plane: Plane, own: "x" | "y", other: "x" | "y") => {
    const [present, across] = [plane[own].feature, plane[other].feature];
    const take = (feature: number) =>
      change({ [own]: feature, [other]: feature === across ? present : across });
    return (
      <label>
        {title}{" "}
        <select value={present} onChange={({ currentTarget }) => take(+currentTarget.value)}>
          {plane.choices.map((feature) => (
            <option key={feature} value={feature}>
              {session.about.features[feature]}
            </option>
          ))}
        </select>
      </label>
    );
  };
  return (
    <Answered answer={useAnswer("regions", asked)}>
      {(plane) => (
        <>
          <div class="actions">
            {axis(tr("Across"), plane, "x", "y")}
            {axis(tr("Up"), plane, "y", "x")}
          </div>
          <RegionPlot plane={plane} like={asked.like} onPick={(like) => change({ like })} />
          {session.tools?.has_train && (
            <div class="actions">
              <Button
                pressed={asked.of === "training"}
                onClick={() => change({ of: "training", like: null })}
              >
                {tr("Training rows")}
              </Button>
              <Button
                pressed={asked.of === "validation"}
                onClick={() => change({ of: "validation", like: null })}
              >
                {tr("Validation rows")}
              </Button>
            </div>
          )}
          <Key plane={plane} />
          <Held plane={plane} release={() => change({ like: null })} />
        </>
      )}
    </Answered>
  );
}

function Key({ plane: { dots, n_rows, n_unplaced } }: { plane: Plane }) {
  const placed = n_rows - n_unplaced;
  const sentences = [
    tr("Each region is a leaf, in the colour that it predicts. A ringed row is misclassified."),
    dots.length < placed &&
      tr("{shown} of {n} rows are drawn, at random.", {
        shown: count(dots.length),
        n: count(placed),
      }),
    n_unplaced > 0 &&
      trn(
        "{n} row has a gap here and is not drawn.",
        "{n} rows have a gap here and are not drawn.",
        n_unplaced,
      ),
  ];
  return <p class="muted">{sentences.filter(Boolean).join(" ")}</p>;
}

function Held({
  plane: { held, held_node, held_row },
  release,
}: {
  plane: Plane;
  release(): void;
}) {
  const [shown, more] = useShortened(held, 6);
  if (!held.length) return <p>{tr("The tree tests no other column, so this is all of it.")}</p>;
  const how = () => {
    if (held_row !== null)
      return tr("The other columns are held at the values of row {row}.", { row: held_row });
    if (!held_node) return tr("The other columns are held at their median or commonest value.");
    return tr(
      "The other columns are held at their median or commonest value in node {id}, the largest that tests one of these two.",
      { id: held_node },
    );
  };
  return (
    <>
      <p>
        {how()} {tr("Click a row to hold them at its values.")}{" "}
        {tr("A faint row reaches another leaf by its own values.")}
      </p>
      <table>
        <tbody>
          {shown.map(([feature, value]) => (
            <tr key={feature}>
              <td class="left">
                <Name of="features" at={feature} />
              </td>
              <td class="wide">{value}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {held_row !== null && (
        <Button look="outlined" onClick={release}>
          {tr("Hold at the usual values")}
        </Button>
      )}
    </>
  );
}
