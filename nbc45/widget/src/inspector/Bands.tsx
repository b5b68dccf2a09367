import { useState } from "preact/hooks";
import { useExplorer } from "../explorer";
import { abridged, sum } from "../format";
import { tr } from "../language";
import { Button } from "../parts/Button";
import type { NumericChart, Proposal } from "../session/messages";
import { Histogram, type Mark } from "./Histogram";
import { Conclusion, type Gaps, RateCells, RateHeads, type Subject, useProposal } from "./Proposal";
import { thresholdsIn, typedAs } from "./thresholds";

const SUGGESTED = [2, 3, 4, 5, 6, 7, 8, 10];

interface Props {
  subject: Subject;
  chart: NumericChart;
  areLevels: boolean;
}

/** The thresholds, what the field shows, and their marks if the mouse has set them. */
interface Cuts {
  texts: string[];
  typed?: string;
  marks?: Mark[];
}

function marksOf({ threshold_texts, threshold_places }: NumericChart | Proposal): Mark[] {
  return threshold_texts.map((text, at) => ({ text, place: threshold_places[at] }));
}

/** Thresholds that are typed, dragged or suggested. */
export function Bands({ subject, chart, areLevels }: Props) {
  const explorer = useExplorer();
  const { node, feature, own, event } = subject;
  const [cuts, setCuts] = useState<Cuts>({ texts: chart.threshold_texts });
  const [gaps, setMissing] = useState<Gaps>();
  const [bands, setBands] = useState(4);
  const { texts } = cuts;
  const missing = typeof gaps === "number" ? Math.min(gaps, texts.length) : gaps;
  const how = { threshold: texts.length ? texts : undefined, missing };
  const answer = useProposal(subject, how);
  const proposal = texts.length ? answer.value : undefined;
  const marks = cuts.marks ?? (texts.length ? marksOf(proposal ?? chart) : []);

  const setMarks = (marks: Mark[]) =>
    setCuts({ marks, texts: marks.toSorted((a, b) => a.place - b.place).map(({ text }) => text) });
  const suggest = () =>
    explorer.session
      .ask("suggest_bands", { node: node.id, feature, bands })
      .then((texts) => setCuts({ texts }), explorer.session.report);
  const unchanged = own && missing === undefined && `${texts}` === `${chart.threshold_texts}`;
  const disabled = unchanged || !texts.length;
  const split = (how: object) => explorer.branchOut(node, "split", { feature, ...how });
  const largest = Math.max(...chart.edges.map(Math.abs));
  const tallest = Math.max(...(proposal?.counts.map(sum) ?? []));
  return (
    <>
      <label class="entry">
        <span>{tr("Thresholds")}</span>
        <input
          type="text"
          value={cuts.typed ?? typedAs(texts, areLevels)}
          onInput={({ currentTarget: { value } }) =>
            setCuts({ typed: value, texts: thresholdsIn(value, areLevels, largest) })
          }
          onKeyDown={({ key, shiftKey, isComposing }) =>
            key === "Enter" && !shiftKey && !isComposing && !disabled && split(how)
          }
        />
      </label>
      {answer.error && <p class="problem">{answer.error}</p>}
      <Histogram {...{ chart, marks, setMarks }} />
      <p class="muted">{tr("Drag a threshold to move it. Click in the chart to add one.")}</p>
      <div class="actions">
        <Button look="outlined" onClick={suggest}>
          {tr("Suggest {n} bands", { n: bands })}
        </Button>
        <select
          aria-label={tr("Number of bands")}
          value={bands}
          onChange={({ currentTarget }) => setBands(Number(currentTarget.value))}
        >
          {SUGGESTED.map((n) => (
            <option key={n}>{n}</option>
          ))}
        </select>
      </div>
      {chart.roundings.length > 0 && `${texts}` === `${chart.threshold_texts}` && (
        <div class="actions" role="group" aria-label={tr("Round the threshold")}>
          {tr("Round to")}
          {chart.roundings.map((text) => (
            <Button key={text} look="outlined" onClick={() => split({ threshold: text, missing })}>
              {text}
            </Button>
          ))}
        </div>
      )}
      {proposal && proposal.threshold_texts.length > 0 && !answer.error && (
        <table class="answer bands" aria-label={tr("Bands")} aria-busy={!answer.current}>
          <thead>
            <tr>
              <th class="wide">{tr("band")}</th>
              <RateHeads event={event} />
              <td />
            </tr>
          </thead>
          <tbody>
            {proposal.edges.map((edge, at) => (
              <tr key={at}>
                <td class="wide" title={edge}>
                  {abridged(edge)}
                </td>
                <RateCells counts={proposal.counts[at]} {...{ tallest, event }} />
                <td>
                  {at < proposal.threshold_texts.length && proposal.edges.length > 2 && (
                    <Button
                      icon="close"
                      title={tr("Remove the threshold {value}", {
                        value: proposal.threshold_texts[at],
                      })}
                      disabled={!answer.current}
                      onClick={() => setMarks(marksOf(proposal).toSpliced(at, 1))}
                    />
                  )}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <Conclusion {...{ subject, answer, missing, setMissing, disabled }} make={() => split(how)} />
    </>
  );
}
