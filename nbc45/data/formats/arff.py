"""Weka's attribute-relation file format."""

import re
from collections.abc import Iterator

import pandas as pd

from nbc45.data.files import Readable, name_of, read_lines
from nbc45.data.formats.java_dates import strptime_format
from nbc45.data.formats.records import HIDE, Attribute, Records, bad_line, shown
from nbc45.data.messages import listing, nearest

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_BEFORE_COMMENT = re.compile(rf"""(?:(?<![^\s,{{])(?:{_QUOTED})|[^%])*+""")
_VALUE = re.compile(rf"""\s*+({_QUOTED}|(?!['"])[^,]*+)\s*+(,|$)""")
_PLAIN_VALUE = r"""\s*+(?:'[^',\\]*+'\s*+|[^,'"]*+)"""
_NO_QUOTED_COMMA = re.compile(f"{_PLAIN_VALUE}(?:,{_PLAIN_VALUE})*+")
_WORD = re.compile(rf"{_QUOTED}|\S+")
_TOKEN = re.compile(rf"{_QUOTED}|[^\s,]+")
_EMPTY_VALUE = re.compile(r",\s*,")
_SPARSE_VALUE = re.compile(
    rf"""[\s,]*+(\d+)\s++({_QUOTED}|(?!['"])[^,]*+)\s*+(?:,[\s,]*+|$)|(.+)"""
)
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
_ROW_WEIGHT = re.compile(r"(.*[^,\s])[,\s]+\{\s*([\d.eE+-]+)\s*\}")
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|[0-3][0-7]{2}|.)")
_HIDDEN_COMMA = ",".translate(HIDE)
_CONTROLS = {"n": "\n", "r": "\r", "t": "\t"}


def read_arff(path: Readable, *, encoding: str = "utf-8") -> pd.DataFrame:
    """Read a dense or sparse ARFF file.

    Parameters
    ----------
    path : str, path or open file
        A name that ends in ``.gz`` is decompressed.
    encoding : str, default "utf-8"

    Returns
    -------
    DataFrame
        The attributes in order, so the class is last by Weka's convention. Nominal attributes
        are categoricals in declared order, and ``?`` is a missing value.

    Raises
    ------
    ValueError
        For a faulty line, which it names by number.
    """
    lines = _content(read_lines(path, encoding, _uncommented))
    records = Records(path, _read_header(path, lines), _decode)
    for number, line in lines:
        try:
            row = _row(line, len(records.attributes))
        except ValueError as error:
            raise bad_line(path, number, error) from None
        records.add(number, row)
    return records.frame()


def _content(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Yield the numbered lines, without comments and empty rows."""
    for number, line in enumerate(lines, start=1):
        if (line := _uncommented(line).strip()).strip(", \t"):
            yield number, line


def _uncommented(line: str) -> str:
    return match[0] if "%" in line and (match := _BEFORE_COMMENT.match(line)) else line


def _read_header(path: Readable, lines: Iterator[tuple[int, str]]) -> list[Attribute]:
    attributes: dict[str, Attribute] = {}
    for number, line in lines:
        if line.lower() == "@data" and attributes:
            return list(attributes.values())
        if line.lower().startswith("@relation"):
            continue
        try:
            attribute = _attribute(line, lines)
        except ValueError as error:
            raise bad_line(path, number, error) from None
        if attribute.name in attributes:
            raise bad_line(path, number, f"the attribute {attribute.name!r} is declared twice")
        attributes[attribute.name] = attribute
    raise ValueError(f"{name_of(path)} has no @data line, so it is not a whole ARFF file.")


def _attribute(line: str, following: Iterator[tuple[int, str]]) -> Attribute:
    match = _ATTRIBUTE.fullmatch(line)
    if match is None:
        raise ValueError(f"expected '@attribute name type', found {listing([line])}")
    name, declaration = _unquote(match[1]), match[2]
    if declaration.startswith("{"):
        return Attribute(name, "nominal", _declared_values(declaration, following))
    kind, *rest = declaration.split(maxsplit=1)
    kind = kind.lower()
    if kind in ("numeric", "real", "integer"):
        return Attribute(name, "numeric")
    if kind == "string":
        return Attribute(name, "text")
    if kind == "date":
        date_format = strptime_format(_unquote(rest[0])) if rest else "ISO8601"
        return Attribute(name, "date", date_format=date_format)
    hint = nearest(kind, ["numeric", "string", "date", "{a,b}"])
    raise ValueError(f"the type {kind!r} of attribute {name!r} is not supported{hint}")


def _declared_values(first: str, following: Iterator[tuple[int, str]]) -> tuple[str, ...]:
    parts = [first]
    while not parts[-1].endswith("}"):
        parts.append(next(following, (0, "@"))[1])
        if parts[-1].startswith("@"):
            raise ValueError("the list of values has no closing }")
    tokens = _separated(" ".join(parts)[1:-1]).split(",")
    return tuple(dict.fromkeys(_unquote(token) for token in tokens if token.strip()))


def _row(line: str, width: int) -> str | dict[int, str]:
    if line.endswith("}") and (weighted := _ROW_WEIGHT.fullmatch(line)):
        if float(weighted[2]) != 1:
            raise ValueError(
                f"the row has the weight {weighted[2]}, which a DataFrame cannot carry; "
                "make the weights an attribute and pass that column as sample_weight"
            )
        line = weighted[1]
    if line.startswith("{"):
        return _sparse_row(line, width)
    # To Weka, any run of commas and spaces parts two values. A bare name may yet hold a space.
    is_irregular = line.count(",") != width - 1 or _EMPTY_VALUE.search(f",{line},")
    tokens = _TOKEN.findall(line) if is_irregular else []
    if len(tokens) == width and not any(map(_is_open, tokens)):
        return ",".join(token.replace(",", _HIDDEN_COMMA) for token in tokens)
    return _separated(line)


def _is_open(token: str) -> bool:
    return token[0] in "'\"" and token[1:][-1:] != token[0]


def _separated(text: str) -> str:
    """Return values with a comma between each two, and with the commas inside quotes hidden."""
    if "," not in text:
        return ",".join(_WORD.findall(text))
    if ("'" not in text and '"' not in text) or _NO_QUOTED_COMMA.fullmatch(text):
        return text
    tokens, start = [], 0
    while match := _VALUE.match(text, start):
        tokens.append(match[1].replace(",", _HIDDEN_COMMA))
        if not match[2]:
            return ",".join(tokens)
        start = match.end()
    raise ValueError(f"a quote is not closed, or no comma follows it: {listing([text[start:]])}")


def _sparse_row(line: str, width: int) -> dict[int, str]:
    if not line.endswith("}"):
        raise ValueError("the sparse row has no closing }")
    row = {}
    for index, token, rest in _SPARSE_VALUE.findall(line[1:-1].strip()):
        if rest:
            raise ValueError(f"expected 'index value' in a sparse row, found {listing([rest])}")
        if int(index) >= width or int(index) in row:
            raise ValueError(f"the index {index} is repeated, or past the last, {width - 1}")
        row[int(index)] = token
    return row


def _decode(token: str) -> str | None:
    return None if token.strip() == "?" else _unquote(token)


def _unquote(token: str) -> str:
    token = token.strip()
    if len(token) > 1 and token[0] in "'\"" and token[-1] == token[0]:
        return _ESCAPE.sub(_unescape, shown(token[1:-1]))
    return token


def _unescape(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) == 1:
        return _CONTROLS.get(code, code)
    return chr(int(code[1:], 16) if code[0] == "u" else int(code, 8))
