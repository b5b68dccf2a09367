"""The public data sets with J48's results, from the folder that NBC45_SHARED names."""

import gzip
import json
from functools import cache

from nbc45.data import read_arff

SETS = """adult arrhythmia audiology breast-cancer car colic credit-a credit-g cylinder-bands
diabetes glass heart-h hypothyroid ionosphere iris kr-vs-kp labor letter primary-tumor segment sick
sonar soybean splice tic-tac-toe vote waveform weather.nominal weather.numeric zoo""".split()  # noqa: SIM905


@cache
def rows(folder, name, part):
    """X and y of a set's "train" or "test" part."""
    frame = read_arff(folder / name / f"{part}.arff.gz")
    return frame.iloc[:, :-1], frame.iloc[:, -1]


@cache
def j48(folder, name):
    return json.loads(gzip.decompress((folder / name / "j48.json.gz").read_bytes()))
