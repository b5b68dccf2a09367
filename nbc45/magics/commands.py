"""`%c45` and `%c45_gain`."""

import inspect
import re
from typing import Any

from IPython.core.magic import Magics, line_magic, magics_class, needs_local_scope, no_var_expand

from nbc45.estimators import C45Classifier, gain_table
from nbc45.language import checked_language, speaking, tr
from nbc45.magics import dataset, fitting, options
from nbc45.magics.dataset import Dataset, names_of
from nbc45.magics.line import Line
from nbc45.magics.plain_words import FlagAdvice, plain_words
from nbc45.widget import TreeExplorer

_LANGUAGE = re.compile(r"[-－–—]{1,2}language\b[=＝:：\s]*[^\s;]+")
_ENDS_IN_QUESTION_MARK = re.compile(r"(\s*(?:[\w.]+\s*=\s*)?%c45(?:_gain)?\s+\S.*\?)\s*")


def keep_question_marks(lines: list[str]) -> list[str]:
    """IPython takes a line that ends in `--target Play?` as a call for help; a comment stops it."""
    return [
        f"{found[1]} #\n" if (found := _ENDS_IN_QUESTION_MARK.fullmatch(line)) else line
        for line in lines
    ]


@magics_class
class TreeMagics(Magics):
    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        if keep_question_marks not in shell.input_transformers_cleanup:
            shell.input_transformers_cleanup.append(keep_question_marks)

    @line_magic
    @no_var_expand
    @needs_local_scope
    def c45(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """Split a table, fit a decision tree and open it in the explorer.

        Usage::

            ex = %c45 df --target risk
            ex = %c45 df[df.age > 30] --target credit risk --max-depth 3 --drop id, name

        The table is a pandas or polars frame, or an expression that gives one. A flag's value runs
        to the next flag, so spaces need no quotes; $name or {expression} is Python. The result
        is the explorer: ex.model is the classifier, with any edits.

        The table:

        --target, -t COLUMN      The column to predict (default: the last). Rows without a label
                                 are dropped.
        --drop COLUMNS           Columns to leave out.
        --keep COLUMNS           Columns to use although they look like row numbers, identifiers
                                 or the source of the labels.
        --validate "CONDITION"   Validate on the rows that meet it, as in "month >= '2024-03'".
        --val-size 0.2           The share of validation rows. With 0, or by default under 50 rows,
                                 the score is on the training rows, and is labelled so.
        --test-size 0.2          The share of test rows, sealed until ex.reveal_test().
        --seed 0                 Of the stratified split, and of anything random in the fit.
        --top N                  Keep the N best columns, judged on the training rows alone...
        --by gain_ratio          ...by gain_ratio, mutual_info or chi2.

        The explorer:

        --scoring accuracy       Or roc_auc, log_loss or balanced_accuracy; F-beta of a class, as
                                 f2:bad; or costs by actual and predicted class, as
                                 {("bad", "good"): 5}. Leaves are labelled as serves it best.
        --event CLASS            The class whose rate is shown (default: the rarer of two).
        --language zh            Or en. By default, that of JupyterLab or the browser.
        --edits FILE             Load edits from this JSON file, and save each change to it.

        The tree:

        --algorithm c4.5         Or id3 or cart.
        --leaves N               Search for the best tree of at most N leaves, for --scoring...
        --monotonic DIRECTIONS   ...whose rate only rises or falls, as in {"income": -1}.
        --textbook               The plain, unpruned tree that courses teach; by gain, unless
                                 --criterion says otherwise.
        --tune                   Choose the settings by cross-validation, with C45ClassifierCV...
        --cv N                   ...over so many folds.

        The parameters of C45Classifier are flags too, as in --min-cases 5, --pruning none or
        --no-subtree-raising:
        """
        with speaking(_language_of(line, self._namespace(local_ns))), plain_words() as printed:
            parsed = Line("c45", line, fitting.FLAGS, self._namespace(local_ns))
            data = Dataset.read(parsed)
            with _advice(parsed, data).given():
                explorer = fitting.fit_and_explore(parsed, data)
        explorer.printed_notices = printed
        explorer.show()
        return explorer

    c45.__doc__ = f"{inspect.getdoc(c45)}\n\n{options.described(C45Classifier)}"

    @line_magic
    @no_var_expand
    @needs_local_scope
    def c45_gain(self, line: str, local_ns: dict[str, Any] | None = None) -> Any:
        """Tabulate the entropy, gain, IV and gain ratio of every column, over all rows.

        Usage::

            %c45_gain df --target play
            table = %c45_gain iris --target species --numeric quantile --bins 4

        The line is read as that of %c45, and the result is that of nbc45.gain_table.

        --target, -t COLUMN      The column to predict (default: the last).
        --drop COLUMNS           Columns to leave out.
        --numeric best_cut       How to divide a numeric column; or equal_width, quantile or
                                 categories.
        --language zh            Or en, for notices and mistakes.
        --bins 3                 For equal_width and quantile.
        --criterion gain         What the best cut is best by; or gain_ratio or gini.
        --variant textbook       Or c4.5, for the cuts and the charge of Quinlan's program.
        --categorical-features COLUMNS  Columns to use as categories, whatever they hold.
        --na-values MARKS        Marks for a gap, in place of ? and the empty text.
        """
        with speaking(_language_of(line, self._namespace(local_ns))), plain_words():
            flags = (*dataset.FLAGS, "language", *options.defaults(gain_table))
            parsed = Line("c45_gain", line, flags, self._namespace(local_ns))
            if "bins" in parsed.flags and "numeric" not in parsed.flags:
                raise ValueError(tr("--bins needs --numeric equal_width or --numeric quantile."))
            data = Dataset.read(parsed)
            with _advice(parsed, data).given():
                arguments = options.given(parsed, gain_table, names_of(data.X))
                return gain_table(data.X, data.y, **arguments)

    def _namespace(self, local_ns: dict[str, Any] | None) -> dict[str, Any]:
        assert self.shell is not None
        return {**self.shell.user_ns, **(local_ns or {})}


def _language_of(line: str, namespace: dict[str, Any]) -> str:
    """Read ahead of the other flags, so that a mistake in those is told in it."""
    if not (found := _LANGUAGE.search(line.partition(" #")[0])):
        return TreeExplorer.preferred_language
    with plain_words():
        return checked_language(Line("c45", found[0], ["language"], namespace).value("language"))


def _advice(line: Line, data: Dataset) -> FlagAdvice:
    """A line to paste changes the frame that a table such as `df[df.age > 30]` starts with."""
    table = re.match(r"\w*", line.expression)
    return FlagAdvice(table[0] if table else "df", str(data.y.name))
