import { useExplorer } from "../explorer";
import { Button } from "../parts/Button";
import { Swatch } from "../parts/ClassBar";
import { Scroller } from "../parts/Scroller";
import { ZOOM_STEP } from "../stage/keys";

/** The legend, and the controls of the view. None of them changes the model. */
export function Footer() {
  const explorer = useExplorer();
  const { view, session } = explorer;
  const toggleFullScreen = ({ target }: MouseEvent) => {
    if (document.fullscreenElement) document.exitFullscreen();
    else (target as Element).closest(".nbc45")?.requestFullscreen().catch(session.report);
  };
  return (
    <div class="footer">
      <Scroller name="Legend">
        <ul class="legend">
          {session.about.classes.map((name, label) => (
            <li key={label} title={name}>
              <Swatch label={label} />
              <span class="name">{name}</span>
            </li>
          ))}
          <li class="muted">H entropy · IV intrinsic value · GR gain ratio</li>
          {session.about.weighted && <li class="muted">Row counts are weighted by class.</li>}
        </ul>
      </Scroller>
      <div class="controls">
        <Button onClick={() => view.unfoldAll()}>Unfold all</Button>
        <Button title="Fold what does not fit at full size" onClick={() => view.foldToFit()}>
          Refold
        </Button>
        <Button title="Back to the root, at full size" onClick={() => view.toRoot()}>
          Root
        </Button>
        <Button title="Zoom out until all that is unfolded shows" onClick={() => view.fit()}>
          Fit
        </Button>
        <Button icon="minus" title="Zoom out" onClick={() => view.zoom(1 / ZOOM_STEP)} />
        <Button icon="plus" title="Zoom in" onClick={() => view.zoom(ZOOM_STEP)} />
        <Button icon="screen" title="Full screen" onClick={toggleFullScreen} />
        <Button icon="help" title="Help and keys" onClick={() => explorer.open("help")} />
      </div>
    </div>
  );
}
