"""This message shows the preferences that someone has chosen."""

from bot.chat.kit.layout import Message, panel, text
from bot.chat.kit.markdown import heading, small, strong
from bot.language.catalogues import NAMES
from bot.language.phrases import phrase, term
from bot.league.settings import ServerSettings
from bot.preferences import Look, Preferences

LOOKS = {
    Look.FELT: term("look", "felt: a picture of the table"),
    Look.COMPACT: term("look", "compact: small cards in lines"),
    Look.TEXT: term("look", "text: words, for screen readers"),
}
AS_THE_SERVER = phrase("Same as everyone here")
AS_THE_APP = phrase("Same as your Discord app")
NO_FILES = phrase("⚠️ The bot lacks Attach Files in this channel, so tables here are `compact`.")


def preferences_message(chosen: Preferences, server: ServerSettings, *, may_attach: bool) -> Message:
    look = chosen.look or server.look
    cannot_be_drawn = look is Look.FELT and not may_attach
    return panel(
        text(
            heading(phrase("Your preferences")),
            small(phrase("For your own table, and all else that only you see here")),
        ),
        text(
            strong(term("heading", "Look")),
            LOOKS[look],
            not chosen.look and small(AS_THE_SERVER),
            cannot_be_drawn and NO_FILES,
            look != server.look and small(phrase("`/table show` gives you a shared table in this look.")),
        ),
        text(
            strong(term("heading", "Coach")),
            phrase("On: after a mistake, you are told the better move.") if chosen.coach else term("coach", "Off."),
        ),
        text(strong(term("heading", "Language")), NAMES.get(chosen.language or "") or AS_THE_APP),
    )
