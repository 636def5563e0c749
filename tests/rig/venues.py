"""Where the bot is no member, and how Discord describes an interaction there."""

from dataclasses import dataclass

EMBED_LINKS, ATTACH_FILES, EXTERNAL_EMOJIS, USE_EXTERNAL_APPS = 1 << 14, 1 << 15, 1 << 18, 1 << 50
IN_A_SERVER, WITH_THE_BOT, AMONG_PEOPLE = 0, 1, 2


@dataclass(frozen=True)
class Venue:
    context: int
    has_the_app: tuple[int, ...]
    """Only they can type its commands. Anyone can tap."""
    guild: int | None = None

    def describe(self, event):
        """Given the event as it would be in one of the bot's servers."""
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
