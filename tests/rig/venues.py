"""This module describes an interaction as Discord does in a place where the bot is no member."""

from dataclasses import dataclass

EMBED_LINKS = 1 << 14
ATTACH_FILES = 1 << 15
EXTERNAL_EMOJIS = 1 << 18
USE_EXTERNAL_APPS = 1 << 50
IN_A_SERVER, WITH_THE_BOT, AMONG_PEOPLE = 0, 1, 2


@dataclass(frozen=True)
class Venue:
    context: int
    has_the_app: tuple[int, ...]
    """Only these users can type the app's commands, though anyone can tap."""
    guild: int | None = None

    def describe(self, event):
        """Return an interaction's event as it would be here, given the event as in one of the bot's servers."""
        member = event["member"]
        user = member["user"]
        installer = int(user["id"]) if int(user["id"]) in self.has_the_app else self.has_the_app[0]
        event = event | {"context": self.context, "authorizing_integration_owners": {"1": str(installer)}}
        if self.guild:
            ids = {"guild_id": str(self.guild), "app_permissions": member["permissions"]}
            guild = {"id": str(self.guild), "locale": event["guild_locale"], "features": []}
            return event | ids | {"guild": guild, "channel": event["channel"] | {"guild_id": str(self.guild)}}
        event = {key: value for key, value in event.items() if key != "member" and not key.startswith("guild")}
        if "message" in event:
            event["message"] = {
                key: value for key, value in event["message"].items() if key not in ("guild_id", "member")
            }
        kind = 1 if self.context == WITH_THE_BOT else 3
        channel = {"id": event["channel_id"], "type": kind, "recipients": [user], "owner_id": str(installer)}
        allowed = EMBED_LINKS | ATTACH_FILES | EXTERNAL_EMOJIS * (self.context == WITH_THE_BOT)
        return event | {"user": user, "channel": channel, "app_permissions": str(allowed)}
