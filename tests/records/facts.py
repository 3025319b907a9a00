"""Records and messages in a form that tests can compare."""

import pytest

from gomoku_app.game import GomokuError
from gomoku_app.records import read
from gomoku_app.text import explain

RENLIB = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10


def facts(record):
    nodes = [
        (node.move, node.colour, node.comment, node.setup, node.properties, len(node.children))
        for node in record.root.walk()
    ]
    return record.start, record.black, record.white, record.date, record.result, nodes


def line(record):
    return " ".join(map(str, record.moves()))


def lines(data, **options):
    return [line(record) for record in read(data, **options).records]


def only(data, **options):
    (record,) = read(data, **options).records
    return record


def warnings(result):
    return [explain(warning) for warning in result.warnings]


def refusal(action, *arguments, **options):
    with pytest.raises(GomokuError) as caught:
        action(*arguments, **options)
    return explain(caught.value)
