"""This module shows the two settings that are chosen from a menu, and saves what is picked."""

from dataclasses import dataclass, replace

from bot import presets
from bot.chat.admin import checkup
from bot.chat.admin.changes import Changes
from bot.chat.admin.choices import Choices
from bot.chat.admin.messages.settings import (
    ChooseChannels,
    ChooseRanked,
    Setting,
    channels_message,
    ranked_message,
    setting_message,
)
from bot.chat.admin.rights import require_admin, require_server_admin
from bot.chat.kit.origin import Venue
from bot.chat.kit.replies import IN_PLACE, Reply
from bot.store.servers import servers


@dataclass(frozen=True)
class Menus:
    """The menus choose the ranked rule sets, and the channels where the bot may be seen."""

    changes: Changes
    choices: Choices

    async def show_ranked(self, reply: Reply) -> None:
        await reply.answer(ranked_message(servers.settings(self.changes.db, reply.origin.guild)))

    async def choose_ranked(self, reply: Reply, _: ChooseRanked) -> None:
        """Save the rule sets that were picked, and redraw their menu. A group is also told of the change."""
        require_admin(reply)
        ranked = tuple(rules.name for rules in presets.played_for_counters() if rules.name in reply.chosen)
        before = servers.settings(self.changes.db, reply.origin.guild)
        after = await self.choices.save(reply, lambda old: replace(old, ranked=ranked))
        await reply.answer(ranked_message(after), IN_PLACE)
        if reply.origin.venue is Venue.GROUP and after != before:
            report = await checkup.report(self.changes, reply)
            await self.choices.confirm(reply, before, setting_message(report, Setting.RANKED, saved=True))

    async def show_channels(self, reply: Reply) -> None:
        await reply.answer(channels_message(await checkup.report(self.changes, reply)))

    async def choose_channels(self, reply: Reply, _: ChooseChannels) -> None:
        """Save the channels that were picked, and redraw their menu."""
        require_server_admin(reply)
        channels = tuple(map(int, reply.chosen))
        await self.choices.save(reply, lambda old: replace(old, channels=channels))
        await reply.answer(channels_message(await checkup.report(self.changes, reply)), IN_PLACE)
