import { useExplorer } from "../explorer";
import { leaves } from "../format";
import { tr } from "../language";
import { useAnswer } from "../parts/Answered";
import { nearest } from "../parts/Plot";
import { SMALL, stopsOf } from "./sizeScale";

/** It rests at the right end, and asks for the sizes only once it is used, as they take time. */
export function SizeSlider() {
  const explorer = useExplorer();
  const { session, panel } = explorer;
  const now = session.wantedLeaves.value ?? session.headline.value.leaves;
  const inUse = panel.value === "size" || session.resized.value;
  const sizes = useAnswer("sizes", {}, inUse).value?.leaves;
  const rungs = sizes && stopsOf(sizes);
  const last = (rungs?.length ?? Math.min(now, SMALL)) - 1;
  // Another tool's panel stays, so that it can be watched while the slider moves.
  const plot = () => (panel.value === null || panel.value === "node") && explorer.open("size");
  const onInput = async ({ target }: Event) => {
    const share = (target as HTMLInputElement).valueAsNumber / last;
    plot();
    const steps = rungs ?? stopsOf((await session.ask("sizes")).leaves);
    await session.resize(steps[Math.floor(share * (steps.length - 1) + 1e-9)]);
  };
  return (
    <input
      type="range"
      aria-label={tr("Size")}
      aria-valuetext={leaves(now)}
      max={last}
      value={rungs ? nearest(rungs, Number, now) : last}
      onPointerDown={plot}
      onInput={(event) => onInput(event).catch(session.report)}
    />
  );
}
