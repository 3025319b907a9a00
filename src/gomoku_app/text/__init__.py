"""Everything that players read, as whole sentences with named fields.

Errors are the exception: each has its sentence beside the code that raises it.
"""

from gomoku_app.language import N_, _, ngettext
from gomoku_app.text.errors import explain
from gomoku_app.text.safety import plain

__all__ = ["N_", "_", "explain", "ngettext", "plain"]
