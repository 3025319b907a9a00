"""What a player writes on a position: a comment, marks and labels."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from gomoku_app.books.keys import Frame
from gomoku_app.game import Node, Point, Rules
from gomoku_app.records import markup

_PARAGRAPH, _BETWEEN_LABELS = "\n\n", "/"
_BETWEEN_COMMENTS = "---"  # This paragraph shows where another author's words begin.


@dataclass(frozen=True)
class Notes:
    """A position's comment, marks and labels, in the player's orientation."""

    comment: str = ""
    marks: frozenset[Point] = frozenset()
    labels: Mapping[Point, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return bool(self.comment or self.marks or self.labels)

    @classmethod
    def on(cls, node: Node, rules: Rules) -> "Notes":
        """Return the notes of a record's node. A node's name becomes a paragraph of its comment."""
        paragraphs = [*node.properties.get("N", ()), node.comment]
        comment = _PARAGRAPH.join(filter(None, map(str.strip, paragraphs)))
        labels = {point: text for point, text in markup.labels_of(node, rules).items() if text}
        return cls(comment, markup.marks_of(node, rules), labels)

    def write_on(self, node: Node, rules: Rules) -> None:
        """Make these the only notes of a record's node."""
        node.comment, node.properties = self.comment, {}
        for point in sorted(self.marks):
            markup.toggle_mark(node, rules, point)
        for point, text in sorted(self.labels.items()):
            markup.set_label(node, rules, point, text)

    def merged(self, other: "Notes") -> "Notes":
        """Return these notes with all that `other` adds. Both of two clashing texts are kept."""
        labels = {
            point: _joined(self.labels.get(point, ""), text, _BETWEEN_LABELS)
            for point, text in other.labels.items()
        }
        comment = _joined(self.comment, other.comment, _PARAGRAPH, _BETWEEN_COMMENTS)
        return Notes(comment, self.marks | other.marks, {**self.labels, **labels})

    @classmethod
    def from_columns(cls, frame: Frame, comment: str, marks: str, labels: str) -> "Notes":
        """Return the notes that a row of the table `notes` holds."""
        points = frozenset(map(frame.point_at, json.loads(marks)))
        return cls(comment, points, {frame.point_at(n): text for n, text in json.loads(labels)})

    def columns(self, frame: Frame) -> tuple[str, str, str]:
        """Return the comment, marks and labels as the table `notes` holds them."""
        marks = sorted(map(frame.number_of, self.marks))
        labels = sorted((frame.number_of(point), text) for point, text in self.labels.items())
        comment = self.comment.encode(errors="replace").decode()  # SQLite refuses lone surrogates.
        return comment, json.dumps(marks), json.dumps(labels)


def _joined(old: str, new: str, separator: str, *divider: str) -> str:
    """Return the old text, and then any `divider` and the parts of the new text that it lacks."""
    if not (old and new):
        return old or new
    known = {*old.split(separator), *divider}
    added = [part for part in new.split(separator) if part not in known]
    return separator.join([old, *divider, *added]) if added else old
