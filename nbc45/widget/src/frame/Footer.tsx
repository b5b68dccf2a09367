import { useExplorer } from "../explorer";
import { tr } from "../language";
import { Button } from "../parts/Button";
import { Swatch } from "../parts/ClassBar";
import { Menu } from "../parts/Menu";
import { Name } from "../parts/Name";
import { Scroller } from "../parts/Scroller";
import { ZOOM_STEP } from "../stage/keys";
import { shortNames } from "../text/distinct";

/** With more classes, the legend gives each less room. */
const FEW_CLASSES = 4;

/** The legend, and the controls of the view. None of them changes the model. */
export function Footer() {
  const explorer = useExplorer();
  const { view, session, mapShown, mapsMistakes } = explorer;
  const { classes, weighted, event } = session.about;
  const room = classes.length > FEW_CLASSES ? 140 : 280;
  const { language, languages } = session.speech.value;
  const toggleFullScreen = ({ target }: MouseEvent) => {
    if (document.fullscreenElement) document.exitFullscreen();
    else (target as Element).closest(".nbc45")?.requestFullscreen().catch(session.report);
  };
  const choices = [
    [
      { text: tr("Unfold all"), choose: () => view.unfoldAll() },
      { text: tr("Fold what does not fit"), choose: () => view.foldToFit() },
    ],
    [
      { text: tr("Zoom in"), choose: () => view.zoom(ZOOM_STEP) },
      { text: tr("Zoom out"), choose: () => view.zoom(1 / ZOOM_STEP) },
    ],
    [
      {
        text: mapShown.value ? tr("Hide the map") : tr("Show the map"),
        choose: () => (explorer.mapWanted.value = !mapShown.value),
      },
    ],
  ];
  return (
    <div class="footer">
      <Scroller name={tr("Legend")}>
        <ul class="legend">
          {classes.map((_, label) => (
            <li key={label}>
              <Swatch label={label} />
              <Name of="classes" at={label} room={room} />
            </li>
          ))}
          {event !== null && (
            <li class="muted">
              <span class="ramp" style={{ "--event": session.about.colors[event] }} />
              {tr("rate of {name}", { name: shortNames(classes, room)[event] })}
            </li>
          )}
          <li class="muted">{tr("H entropy · IV intrinsic value · GR gain ratio")}</li>
          {weighted && (
            <li class="muted">
              {tr("Rows are counted as they are; labels, H, IV and GR use the class weights.")}
            </li>
          )}
        </ul>
      </Scroller>
      <div class="controls">
        {mapShown.value && (
          <Button
            pressed={mapsMistakes.value}
            title={tr("Colour the map by the share of rows that are misclassified")}
            onClick={() => (mapsMistakes.value = !mapsMistakes.value)}
          >
            {tr("Mistakes")}
          </Button>
        )}
        {session.tools &&
          Object.entries(languages)
            .filter(([code]) => code !== language)
            .map(([code, name]) => (
              <Button key={code} onClick={() => session.chooseLanguage(code)}>
                <span lang={code}>{name}</span>
              </Button>
            ))}
        <Menu title={tr("View")} groups={choices} />
        <Button icon="root" title={tr("Root, at full size")} onClick={() => view.toRoot()} />
        <Button icon="fit" title={tr("Fit all that is unfolded")} onClick={() => view.fit()} />
        <Button icon="screen" title={tr("Full screen")} onClick={toggleFullScreen} />
        <Button icon="help" title={tr("Help and keys")} onClick={() => explorer.open("help")} />
      </div>
    </div>
  );
}
