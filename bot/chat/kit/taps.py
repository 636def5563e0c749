"""What a button means, as a value that travels in its id."""

from typing import ClassVar, Self

import msgspec


class Tap(msgspec.Struct, array_like=True):
    """A subclass has a `tag`, which is the first word of the id. Its fields are the other words."""

    COSTLY: ClassVar[bool] = False
    """Whether it takes long enough to be limited for each person."""
    AS_A_COMMAND: ClassVar[bool] = False
    """This is True for a tap that is answered as a typed command is, whatever message its button is on."""

    @classmethod
    def first_words(cls) -> tuple[str, ...]:
        return (str(cls.__struct_config__.tag),)

    @classmethod
    def read(cls, custom_id: str) -> Self:
        return msgspec.convert(custom_id.split(":"), cls, strict=False)

    @property
    def custom_id(self) -> str:
        return ":".join(str(word) for word in msgspec.to_builtins(self) if word is not None)
