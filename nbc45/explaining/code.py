"""The edits as Python."""

from itertools import pairwise

from nbc45.editing import Editor


def as_code(editor: Editor, name: str) -> list[list[str]]:
    """For each edit, the lines that make it in the explorer called `name`."""
    return [after.edits[-1].code(before, name) for before, after in pairwise(editor.draft.chain())]


def script(editor: Editor, name: str) -> str:
    """Python that makes these edits, and no others."""
    lines = [
        f"# Run this on an explorer of the same fitted model; {name}.model is then the edited one.",
        f"{name}.reset()",
        *(line for edit in as_code(editor, name) for line in edit),
    ]
    return "\n".join(lines) + "\n"
