import json

import pytest

from nbc45 import C45Classifier, explore
from nbc45.datasets import load_hypothyroid


class FrontEnd:
    """The browser's side of an explorer: it asks, and it holds what the updates tell it."""

    def __init__(self, explorer):
        self.explorer, self.nodes, self.edits, self.replies = explorer, {}, [], []
        self.take(json.loads(explorer._opening)["update"])
        explorer.observe(lambda change: self.take(json.loads(change.new)), "_update")
        explorer.send = self.replies.append

    def take(self, update):
        self.last = update
        for table in (self.last["shapes"], self.last["states"]):
            for row, node in enumerate(table["id"]):
                self.nodes.setdefault(node, {}).update({f: v[row] for f, v in table.items()})
        self.edits[self.last["edits"]["kept"] :] = self.last["edits"]["added"]

    def ask(self, name, /, **arguments):
        self.explorer._handle_custom_msg({"id": 7, "name": name, "args": arguments}, [])
        reply = json.loads(json.dumps(self.replies.pop(), allow_nan=False))
        assert reply.pop("id") == 7
        return (
            {"error": reply["error"]} if reply["error"] else {"result": json.loads(reply["result"])}
        )

    def drawn(self):
        """The nodes that the drawing reaches."""
        reached = [self.nodes[0]]
        for node in reached:
            if not node["pruned"]:
                reached += [self.nodes[node["first"] + k] for k in range(len(node["edges"]))]
        return {node["id"]: node for node in reached}


@pytest.fixture(scope="session")
def connect():
    return FrontEnd


@pytest.fixture(scope="session")
def parts():
    """Training, validation and test rows, with gaps."""
    table = load_hypothyroid().sample(1500, random_state=0).rename(index="patient {}".format)
    thirds = (table[start::3] for start in range(3))
    return [(part.iloc[:, :-1], part.iloc[:, -1]) for part in thirds]


@pytest.fixture(scope="session")
def opened(parts):
    train, validation, test = parts
    model = C45Classifier(pruning=None, min_cases=1).fit(*train)
    return lambda **options: explore(model, *validation, **{"train": train, "test": test} | options)


@pytest.fixture
def ex(opened):
    return opened()


@pytest.fixture
def front(ex):
    return FrontEnd(ex)
