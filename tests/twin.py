"""C4.5 written plainly and slowly, to check the kernels against.

A row is `(values, label, weight)`. A value is a number, a category's position, or None for a gap.
"""

import math
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from statistics import NormalDist

EPS = 1e-6


def f(x):
    return x * math.log2(x) if x >= EPS else 0.0


def information(weights):
    return f(sum(weights)) - sum(map(f, weights))


def at_least(a, b):
    return b - a < EPS


def running_best(items, score):
    best, held = None, 0.0
    for item in items:
        if score(item) - held > EPS:
            best, held = item, score(item)
    return best


def majority(weights):
    return running_best(range(len(weights)), weights.__getitem__) or 0


def errors(weights):
    return sum(weights) - weights[majority(weights)]


@dataclass
class Offer:
    feature: int
    kind: str
    n_branches: int
    value: float = 0.0
    gain: float = 0.0
    iv: float = 0.0
    groups: tuple = ()  # the branch of each category
    gap_branch: bool = False

    @property
    def ratio(self):
        return self.gain / self.iv if self.iv else 0.0

    def branch(self, values):
        x = values[self.feature]
        if x is None:
            return self.n_branches - 1 if self.gap_branch else None
        if self.kind in ("multiway", "groups", "known"):
            return {"multiway": x, "groups": self.groups and self.groups[x], "known": 0}[self.kind]
        return int(x > self.value if self.kind == "threshold" else x != self.value)


@dataclass
class Node:
    counts: list
    test: Offer | None = None
    children: list = field(default_factory=list)

    def leaves(self):
        return [leaf for child in self.children for leaf in child.leaves()] or [self]


@dataclass
class Twin:
    n_values: list  # for each column, its declared categories; 0 if it is numeric
    n_classes: int
    min_cases: float = 2
    nominal_splits: str = "multiway"
    confidence: float | None = 0.25
    raising: bool = True
    informative_gaps: bool = False

    def fit(self, rows):
        self.rows = [row for row in rows if row[2] > 0]
        root = self.grow(self.rows)
        self.collapse(root)
        return self.prune(root, self.rows) if self.confidence else root

    def count(self, rows):
        return [sum(w for _, label, w in rows if label == k) for k in range(self.n_classes)]

    def parts(self, test, rows):
        return [[r for r in rows if test.branch(r[0]) == b] for b in range(test.n_branches)]

    def send_down(self, test, rows):
        parts, gaps = self.parts(test, rows), [r for r in rows if test.branch(r[0]) is None]
        sizes = [sum(self.count(part)) for part in parts]
        shares = [size / sum(sizes) if size else 0.0 for size in sizes]
        return [
            part + [(values, label, w * share) for values, label, w in gaps if share > EPS]
            for part, share in zip(parts, shares, strict=True)
        ]

    def scored(self, test, rows, minimum):
        """The test with its gain and IV, or None if fewer than two branches are heavy enough."""
        table = [self.count(part) for part in self.parts(test, rows)]
        sizes, weight = list(map(sum, table)), sum(self.count(rows))
        if sum(at_least(size, minimum) for size in sizes) < 2:
            return None
        known = information(list(map(sum, zip(*table, strict=True))))
        drop = sum(sizes) / weight * (known - sum(map(information, table)))
        split = f(weight) - sum(map(f, sizes)) - f(weight - sum(sizes))
        test.gain = drop / sum(sizes) if abs(drop) >= EPS else 0.0
        test.iv = split / weight if abs(split) >= EPS else 0.0
        return test

    def offer(self, j, rows):
        test = self.offer_on_values(j, rows)
        return self.with_gap_branch(test, j, rows) if self.informative_gaps else test

    def with_gap_branch(self, test, j, rows):
        counts = self.count(rows)
        table = [self.count([r for r in rows if (r[0][j] is None) == gap]) for gap in (False, True)]
        sizes, weight = list(map(sum, table)), sum(counts)
        drop = information(counts) - sum(map(information, table))
        chance = (max(sum(count > EPS for count in counts) - 1, 1) + math.log2(weight)) / 2
        if not at_least(min(sizes), self.min_cases) or drop <= chance:
            return test
        test = test or Offer(j, "known", 1, iv=information(sizes) / weight)
        test.gain += drop / weight
        test.gap_branch, test.n_branches = True, test.n_branches + 1
        return test

    def grouping(self, j, rows):
        """Merge the two groups that lose least, a light one first, and keep the best stage."""

        def tally(group):
            return self.count([row for row in rows if row[0][j] in group])

        def loss(pair):
            return information(tally(pair[0] + pair[1])) - sum(information(tally(g)) for g in pair)

        groups = [[value] for value in sorted({row[0][j] for row in rows} - {None})]
        n_present, best = len(groups), None
        while len(groups) >= 2:
            sizes = [sum(tally(group)) for group in groups]
            pairs = list(combinations(groups, 2))
            if at_least(min(sizes), self.min_cases):
                branches = {value: b for b, group in enumerate(groups) for value in group}
                of = tuple(branches.get(v, majority(sizes)) for v in range(self.n_values[j]))
                test = self.scored(Offer(j, "groups", len(groups), groups=of), rows, 0)
                bits = (n_present - len(groups)) * math.log2(len(groups))
                test.gain = max(test.gain - bits / sum(self.count(rows)), 0.0)
                best = test if not best or at_least(test.ratio, best.ratio) else best
            else:
                pairs = [p for p in pairs if min(sum(tally(g)) for g in p) == min(sizes)]
            least = min(map(loss, pairs))
            kept, gone = next(pair for pair in pairs if loss(pair) < least + 1e-9)
            groups = [g + gone if g is kept else g for g in groups if g is not gone]
        return best

    def offer_on_values(self, j, rows):
        if self.n_values[j] and self.nominal_splits == "grouped":
            return self.grouping(j, rows)
        if self.n_values[j] and self.nominal_splits == "multiway":
            return self.scored(Offer(j, "multiway", self.n_values[j]), rows, self.min_cases)
        if self.n_values[j]:
            tests = [Offer(j, "equals", 2, value) for value in range(self.n_values[j])]
            allowed = [test for test in tests if self.scored(test, rows, self.min_cases)]
            best = running_best(allowed, lambda test: test.ratio)
            return best or (Offer(j, "equals", 2) if allowed else None)
        known = [row for row in rows if row[0][j] is not None]
        minimum = max(self.min_cases, min(0.1 * sum(self.count(known)) / self.n_classes, 25))
        values = sorted({row[0][j] for row in known})
        tests = [Offer(j, "threshold", 2, (a + b) / 2) for a, b in pairwise(values)]
        allowed = [test for test in tests if self.scored(test, rows, minimum)]
        if not (best := running_best(allowed, lambda test: test.gain)):
            return None
        best.gain -= math.log2(len(allowed)) / sum(self.count(rows))
        seen = [row[0][j] for row in self.rows if row[0][j] is not None]
        best.value = max(x for x in seen if x <= best.value)
        return None if at_least(0, best.gain) else best

    def grow(self, rows):
        node = Node(self.count(rows))
        if 2 * self.min_cases - sum(node.counts) > EPS or errors(node.counts) < EPS:
            return node
        many = [at_least(n, 0.3 * sum(self.count(self.rows))) and n > 0 for n in self.n_values]
        offers = [offer for j in range(len(many)) if (offer := self.offer(j, rows))]
        gains = [offer.gain for offer in offers if all(many) or not many[offer.feature]]
        kept = [o for o in offers if gains and o.gain >= sum(gains) / len(gains) - 1e-3]
        if test := running_best(kept, lambda offer: offer.ratio):
            node.test, node.children = test, list(map(self.grow, self.send_down(test, rows)))
        return node

    def collapse(self, node):
        if sum(errors(leaf.counts) for leaf in node.leaves()) >= errors(node.counts) - 1e-3:
            node.test, node.children = None, []
        for child in node.children:
            self.collapse(child)

    def estimate(self, node):
        return sum(self.leaf_estimate(leaf.counts) for leaf in node.leaves())

    def leaf_estimate(self, counts):
        n, e = sum(counts), errors(counts)
        return 0.0 if n < EPS else e + self.extra(n, e)

    def extra(self, n, e):
        if e < 1:
            base = n * (1 - self.confidence ** (1 / n))
            return base + e * (self.extra(n, 1) - base)
        if e + 0.5 >= n:
            return max(n - e, 0)
        p, z = (e + 0.5) / n, NormalDist().inv_cdf(1 - self.confidence)
        upper = p + z * z / (2 * n) + z * math.sqrt(p * (1 - p) / n + z * z / (4 * n * n))
        return n * upper / (1 + z * z / n) - e

    def refilled(self, node, rows):
        parts = self.send_down(node.test, rows) if node.test else []
        children = list(map(self.refilled, node.children, parts))
        return Node(self.count(rows), node.test, children)

    def prune(self, node, rows):
        if not node.test:
            return node
        node.children = list(map(self.prune, node.children, self.send_down(node.test, rows)))
        heavy = node.children[0]
        for child in node.children:
            heavy = child if at_least(sum(child.counts), sum(heavy.counts)) else heavy
        raised = self.refilled(heavy, rows)
        as_leaf, as_subtree = self.leaf_estimate(node.counts), self.estimate(node)
        as_raised = self.estimate(raised) if self.raising else math.inf
        if at_least(as_subtree + 0.1, as_leaf) and at_least(as_raised + 0.1, as_leaf):
            return Node(node.counts)
        return self.prune(raised, rows) if at_least(as_subtree + 0.1, as_raised) else node


def probabilities(node, values):
    own = [count / sum(node.counts) for count in node.counts]
    if not node.test:
        return own
    if (branch := node.test.branch(values)) is not None:
        child = node.children[branch]
        return own if sum(child.counts) < EPS else probabilities(child, values)
    mixed = [0.0] * len(own)
    for child in node.children:
        if sum(child.counts) >= EPS:
            for k, p in enumerate(probabilities(child, values)):
                mixed[k] += p * sum(child.counts) / sum(node.counts)
    return mixed
