"""`dataclasses.replace` at a tenth of the cost, for the values that a move copies dozens of times.

It runs no `__init__`, so it is only for values that check nothing and have no slots. mypy is shown the standard
function, and so still checks each field's name and type.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        copy = object.__new__(type(value))
        copy.__dict__.update(value.__dict__, **changes)
        return copy


__all__ = ["replace"]
