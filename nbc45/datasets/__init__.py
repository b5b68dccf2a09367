"""Small public tables to start with. Each loader returns one DataFrame, with the class last."""

from importlib.resources import as_file, files
from typing import Literal

import pandas as pd

from nbc45.data import nearest, read_arff

__all__ = [
    "load_german_credit",
    "load_hypothyroid",
    "load_iris",
    "load_votes",
    "load_watermelon",
    "load_weather",
]

_LANGUAGES = ("en", "zh")
#: The melons, by 编号, whose value the book's table with gaps leaves out.
_MELON_GAPS = {
    "色泽": (1, 5, 13),
    "根蒂": (9, 17),
    "敲声": (3, 12),
    "纹理": (8, 10),
    "脐部": (6, 15),
    "触感": (2, 11),
}


def load_weather(language: Literal["en", "zh"] = "en") -> pd.DataFrame:
    """Load the 14 days on which tennis was or was not played.

    From J. R. Quinlan, "Induction of Decision Trees" (1986).

    Parameters
    ----------
    language : {"en", "zh"}, default "en"
        English or Chinese names and values. The rows are the same.

    Returns
    -------
    DataFrame
        ``outlook``, ``temperature``, ``humidity``, ``windy`` and the class ``play``
        (9 yes, 5 no); or 天气, 温度, 湿度, 风力 and 是否打网球.
    """
    if language not in _LANGUAGES:
        raise ValueError(
            f"There is no weather table in {language!r}{nearest(language, _LANGUAGES)}"
        )
    return _load(f"weather_{language}")


def load_watermelon(*, gaps: bool = False) -> pd.DataFrame:
    """Load the 17 melons of Zhou Zhihua, *Machine Learning* (机器学习, 2016), chapter 4.

    Parameters
    ----------
    gaps : bool, default False
        Leave out the 13 values that the chapter's section on missing values does.

    Returns
    -------
    DataFrame
        The row number 编号, six categorical columns, the numbers 密度 and 含糖率, and the class
        好瓜 (8 是, 9 否). The book validates on 编号 4, 5, 8, 9, 11, 12 and 13.
    """
    melons = _load("watermelon")
    for name, numbers in _MELON_GAPS.items() if gaps else ():
        melons[name] = melons[name].mask(melons["编号"].isin(numbers))
    return melons


def load_iris() -> pd.DataFrame:
    """Load 150 iris flowers, measured by E. Anderson and published by R. A. Fisher (1936).

    Returns
    -------
    DataFrame
        ``sepal_length``, ``sepal_width``, ``petal_length`` and ``petal_width`` in centimetres, and
        the class ``species`` (50 of each of three). The figures are those of scikit-learn's copy.
    """
    return _load("iris")


def load_german_credit() -> pd.DataFrame:
    """Load 1,000 loans, each rated a good or a bad risk.

    Donated to the UCI Machine Learning Repository by Hans Hofmann, Universität Hamburg. He puts
    the cost of taking a bad risk at five times that of refusing a good one.

    Returns
    -------
    DataFrame
        7 numeric and 13 categorical columns, with money in Deutsche Mark, and the class ``risk``
        (700 good, 300 bad).
    """
    return _load("german_credit")


def load_hypothyroid() -> pd.DataFrame:
    """Load 3,163 thyroid patients: mixed types, many gaps and a rare class.

    Donated to the UCI Machine Learning Repository by the Garvan Institute and J. R. Quinlan.

    Returns
    -------
    DataFrame
        Age, six blood tests (``TSH``, ``T3``, ``TT4``, ``T4U``, ``FTI``, ``TBG``), 18 categorical
        columns, and the class ``diagnosis`` (3,012 negative, 151 hypothyroid).
    """
    return _load("hypothyroid")


def load_votes() -> pd.DataFrame:
    """Load how the 435 members of the US House of Representatives voted in 1984.

    From the Congressional Quarterly Almanac, donated to the UCI Machine Learning Repository by
    Jeff Schlimmer.

    Returns
    -------
    DataFrame
        16 votes (yes, no, or a gap for neither), and the class ``party`` (267 democrat,
        168 republican).
    """
    return _load("votes")


def _load(name: str) -> pd.DataFrame:
    with as_file(files(__name__) / f"{name}.arff") as path:
        frame = read_arff(path)
    numbers = frame.select_dtypes("float")
    return frame.astype(dict.fromkeys(numbers.columns[(numbers % 1 == 0).all()], "int64"))
