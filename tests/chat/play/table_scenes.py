"""This module plays in a table room those of `tests/scenes` that need nothing but a shared table."""

from dataclasses import fields
from types import SimpleNamespace

from bot.chat.play.messages.refusal import refusal_message
from bot.chat.play.messages.standings import standings_message
from bot.engine.refusal import Refused
from bot.engine.rules import Variants
from bot.engine.table.terms import Limits
from bot.preferences import Look
from tests.chat.play.table_room import TableRoom
from tests.store.games import HERE


async def rehearse(db, db_path, stack):
    """A test module makes this its fixture with `rehearsal = pytest.fixture(rehearse)`."""
    rehearsal = Rehearsal(db, db_path, stack)
    yield rehearsal
    await rehearsal.tables.stop()


class Rehearsal(TableRoom):
    """A rehearsal stands in for the club in a scene, which then yields messages as they were built, on the felt."""

    def __init__(self, db, path, stack):
        super().__init__(db, path, stack)
        self.look = Look.FELT
        self.admin = self.member("Admin")
        self.shown = []
        """This lists the table as it was after each tap and each lobby's opening."""

    async def open(self, who, **options):
        house_rules = {field.name: options.pop(field.name, None) for field in fields(Variants)}
        await super().open(who, variants=Variants(**house_rules), **options)
        self.shown.append(self.table)

    async def tap(self, who, label):
        await super().tap(who, label)
        self.shown.append(self.table)

    async def slash(self, who, command, **options):
        """Do what a command would, and return its answer in the shape that `tests.chat.club.answer` reads."""
        try:
            response = await self._carry_out(who, command, options)
        except Refused as refusal:
            response = refusal_message(refusal)
        return SimpleNamespace(response=response, followups=[])

    async def _carry_out(self, who, command, options):
        match command:
            case "deal":
                await self.deal(who, **options)
            case "table open":
                await self.open(who, **options)
            case "table close":
                await self.close(who)
            case "table standings":
                return standings_message(self.tables.registry.view_with_standings(HERE))
            case "settings table":
                rules = options.pop("rules")
                await self.change_settings(rules=rules, limits=Limits(**options))
                await self.tables.amend(HERE.guild, self.settings)
                return None
            case _:
                raise NotImplementedError(f"A scene with /{command} needs the club.")
        return self.table
