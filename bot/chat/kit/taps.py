"""This module writes what a button means into the button's id, and reads it back."""

from typing import ClassVar, Self

import msgspec


class Tap(msgspec.Struct, array_like=True):
    """A tap is what a button means, as a value that travels in the button's id.

    The id is made of words with colons between them. A subclass's `tag` is the first word, and its fields are the rest.
    """

    COSTLY: ClassVar[bool] = False
    """This is True for a tap that takes long enough that each person may make it only so often."""
    AS_A_COMMAND: ClassVar[bool] = False
    """This is True for a tap that is answered as a typed command is, whatever message its button is on."""

    @classmethod
    def first_words(cls) -> tuple[str, ...]:
        """Return the words with which the id of this kind of tap can begin."""
        return (str(cls.__struct_config__.tag),)

    @classmethod
    def read(cls, custom_id: str) -> Self:
        """Read a tap from a button's id, or raise `msgspec.ValidationError` if the id does not fit."""
        return msgspec.convert(custom_id.split(":"), cls, strict=False)

    @property
    def custom_id(self) -> str:
        """Return the id of a button that means this tap. A field that is None is left out."""
        return ":".join(str(word) for word in msgspec.to_builtins(self) if word is not None)
