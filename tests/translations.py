"""The sentences in the source. `python -m tests.translations` brings the catalogue up to date."""

import ast
import re
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

PACKAGE = Path(__file__).parents[1] / "nbc45"
CHINESE = PACKAGE / "locale/zh.po"

_FORMS = {"tr": 1, "Phrase": 1, "trn": 2}
_TEXT = r"""\s*("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')"""
_CALL = re.compile(rf"\btr\({_TEXT}|\btrn\({_TEXT},{_TEXT}")


def sentences():
    """Each sentence, or pair of singular and plural, with a file that says it."""
    for path in sorted(PACKAGE.rglob("*.py")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            n_forms = _FORMS.get(getattr(getattr(call, "func", None), "id", None))
            if n_forms and path.name != "language.py" and "node_modules" not in path.parts:
                forms = tuple(map(ast.literal_eval, call.args[:n_forms]))
                yield forms if n_forms > 1 else forms[0], path
    for path in sorted(PACKAGE.glob("widget/src/**/*.ts*")):
        for call in _CALL.finditer(path.read_text(encoding="utf-8")):
            forms = tuple(re.sub(r"\\(.)", r"\1", text[1:-1]) for text in call.groups() if text)
            yield forms if len(forms) > 1 else forms[0], path


def stored():
    with CHINESE.open("rb") as file:
        return read_po(file)


def updated():
    """The catalogue with just the source's sentences. A new one has an empty translation."""
    old = stored()
    new = Catalog("zh", project="nbc45", header_comment="# nbc45 in Chinese.", fuzzy=False)
    for sentence, path in sentences():
        known = old.get(sentence)
        text = "" if known is None else known.string
        text = text if isinstance(text, str) else text[0]
        place = (path.relative_to(PACKAGE).as_posix(), None)
        new.add(sentence, text if isinstance(sentence, str) else (text,), [place]).flags.clear()
    return new


def write(catalogue):
    with CHINESE.open("wb") as file:
        file.write(b'msgid ""\nmsgstr ""\n"Language: zh\\n"\n')
        file.write(b'"Content-Type: text/plain; charset=utf-8\\n"\n')
        file.write(b'"Plural-Forms: nplurals=1; plural=0;\\n"\n\n')
        write_po(file, catalogue, width=100, omit_header=True)


if __name__ == "__main__":
    write(updated())
