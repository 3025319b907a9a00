"""Everything that players read, as whole sentences with named fields.

Each lower package has a module of the same name here, which words its enums.
"""

from gomoku_app.text.language import N_, _, ngettext
from gomoku_app.text.problems import explain
from gomoku_app.text.safety import plain

__all__ = ["N_", "_", "explain", "ngettext", "plain"]
