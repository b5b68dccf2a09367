"""The explorer as one HTML file that needs no kernel and no network."""

import json
from string import Template

from msgspec.structs import replace

from nbc45.editing import Editor
from nbc45.editing.keeping.file import Change
from nbc45.language import spoken_language, tr
from nbc45.widget.announcements import Opening, as_text
from nbc45.widget.bundle import SCRIPT, STYLE
from nbc45.widget.updates import Updates, about, speech

_PAGE = Template("""\
<!doctype html>
<html lang="$language">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark">
<title>$title</title>
<style>body { margin: 0 } $style</style>
<main class="nbc45-page"></main>
<script type="module">
const { script, ...traits } = $content;
const module = await import(URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
const widget = module.default();
const model = { get: (name) => traits[name], on() {} };
widget.initialize({ model });
widget.render({ model, el: document.querySelector("main") });
</script>
</html>
""")


def page(editor: Editor) -> str:
    """The present tree with its figures and scores. It holds no rows and no edits."""
    update = replace(Updates(editor).everything(), edits=Change(0, []), earlier=None)
    opening = Opening(about(editor), None, update, speech(settled=True))
    content = json.dumps({"script": SCRIPT, "_opening": as_text(opening), "selected": None})
    # With no "<" left, no name can end the script element.
    return _PAGE.substitute(
        language=spoken_language(),
        title=tr("Decision tree"),
        style=STYLE,
        content=content.replace("<", r"\u003c"),
    )
