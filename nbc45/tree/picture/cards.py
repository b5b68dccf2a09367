"""What each box of a picture says, and where it goes."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate

from nbc45.arrays import Floats
from nbc45.language import tr, trn
from nbc45.tree.conditions import Condition, branch_condition
from nbc45.tree.picture.folding import Box
from nbc45.tree.picture.lettering import distinct, leaf_count, row_count, width_of, wrapped
from nbc45.tree.tree import Tree, entropy_of

LINE = 15  # the height of a line of text
PADDING = 8
BAR = 10  # the room that a class bar takes
BEND = 42  # the stretch over which a ribbon curves
_ROOT_RIBBON = 38  # the thickness of all the rows together
_SPACING = 10
_TITLE, _EDGE = 170, 150  # the widths of their lines
_BOLD = 1.16  # how much wider a title is than plain text


@dataclass
class Card:
    """A box with its words. `x` is its left side and `y` its middle."""

    name: str
    notes: list[str]
    condition: str  # the one that leads here
    counts: Floats
    thickness: float  # of the ribbon that leads here
    label: int | None  # the class, if the card stands for leaves of one class
    is_folded: bool  # there is more under it than the picture shows
    depth: int
    title: list[str] = field(default_factory=list)  # the name, in lines
    edge: list[str] = field(default_factory=list)  # the condition, in lines
    children: list["Card"] = field(default_factory=list)
    x: float = 0.0
    y: float = 0.0
    width: float = 0.0

    @cached_property
    def height(self) -> float:
        bar = BAR if self.counts.any() else 0
        return LINE * (len(self.title) + len(self.notes)) + bar + PADDING + 2

    @property
    def edge_height(self) -> float:
        """How far above the card's middle the words reach; they stand on the ribbon."""
        return self.thickness / 2 + LINE * len(self.edge) + 2

    @cached_property
    def edge_width(self) -> float:
        return max(map(width_of, self.edge)) + PADDING if self.edge else 0.0


def cards_of(tree: Tree, boxes: list[Box]) -> list[Card]:
    """The boxes, worded and placed with the top left corner at the origin."""
    n_leaves = tree.sum_leaves(tree.is_leaf)
    cards = {id(box): _card(tree, box, n_leaves) for box in boxes}
    titles = distinct((card.name for card in cards.values()), 3 * _TITLE)
    edges = distinct((card.condition for card in cards.values()), 3 * _EDGE)
    for card in cards.values():
        card.title = wrapped(titles[card.name], _TITLE)
        card.edge = wrapped(edges[card.condition], _EDGE) if card.depth else []
    for box in boxes:
        cards[id(box)].children = [cards[id(child)] for child in box.children]
    placed = list(cards.values())
    _place_across(placed)
    _place_down(placed)
    return placed


def _card(tree: Tree, box: Box, n_leaves: Floats) -> Card:
    first, counts = box.nodes[0], tree.counts[box.nodes].sum(axis=0)
    rows, entropy = row_count(counts.sum()), f"H {entropy_of(counts):.2f}"
    hidden = tr("{leaves} folded", leaves=leaf_count(n_leaves[box.nodes].sum()))
    n_boxed = f"{len(box.nodes):,}"
    label = None
    if tree.is_leaf[box.nodes].all() and len(set(tree.label[box.nodes])) == 1:
        label = int(tree.label[first])
        title, notes = str(tree.classes.labels[label]), [f"{rows} · {entropy}"]
        if tree.is_empty[box.nodes].all():
            notes = [trn("{n} empty branch", "{n} empty branches", n_boxed)]
        elif len(box.nodes) > 1:
            notes.append(hidden)
        if (tree.nodes["relabel"][box.nodes] >= 0).any():
            notes.append(tr("relabelled"))
        if len(box.nodes) == 1 and (name := tree.caption(first).name):
            title = f"{name}: {title}"
    elif len(box.nodes) > 1:
        title, notes = trn("{n} more branch", "{n} more branches", n_boxed), [f"{rows} · {hidden}"]
    else:
        node = tree.nodes[first]
        title = tree.schema.columns[node["feature"]].name
        figures = f"{entropy} · IV {node['iv']:.2f} · GR {tree.gain_ratio[first]:.2f}"
        notes = [rows if box.children else f"{rows} · {hidden}", figures]
    return Card(
        name=title,
        notes=notes,
        condition=", ".join(condition.edge for condition in _conditions(tree, box)),
        counts=counts,
        thickness=float(_ROOT_RIBBON * counts.sum() / tree.weight[0]),
        label=label,
        is_folded=label is None and not box.children,
        depth=box.depth,
    )


def _conditions(tree: Tree, box: Box) -> list[Condition]:
    if box.depth == 0:
        return []
    parent = int(tree.parent[box.nodes[0]])
    split, eldest = tree.split(parent), tree.children(parent).start
    return [branch_condition(split, node - eldest, tree.schema) for node in box.nodes]


def _place_across(cards: list[Card]) -> None:
    """Give each level a column as wide as its widest card, after a lane for its edges' words."""
    n_levels = max(card.depth for card in cards) + 1
    lanes, widths = [0.0] * n_levels, [0.0] * n_levels
    for card in cards:
        words = [*(width_of(line) * _BOLD for line in card.title), *map(width_of, card.notes)]
        widths[card.depth] = max(widths[card.depth], round(max(words)) + 2 * PADDING)
        if card.depth:
            lanes[card.depth] = max(lanes[card.depth], round(card.edge_width) + BEND)
    right_sides = list(accumulate(map(sum, zip(lanes, widths, strict=True))))
    for card in cards:
        card.width = widths[card.depth]
        card.x = right_sides[card.depth] - card.width


def _place_down(cards: list[Card]) -> None:
    """Stack sibling subtrees in bands, and put each parent midway between its outer children."""
    bands: dict[int, tuple[float, float]] = {}  # a subtree's reach above and below its card
    for card in reversed(cards):
        top = bottom = 0.0
        for child in card.children:
            above, below = bands[id(child)]
            child.y = bottom + above
            bottom = child.y + below
        if card.children:
            middle = round((card.children[0].y + card.children[-1].y) / 2)
            top, bottom = middle, bottom - middle
            for child in card.children:
                child.y -= middle
        own = (card.height + _SPACING) / 2
        bands[id(card)] = max(top, own, card.edge_height), max(bottom, own)
    cards[0].y = bands[id(cards[0])][0]
    for card in cards:
        for child in card.children:
            child.y += card.y
