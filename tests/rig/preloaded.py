"""Importing this module does the slow part of the bot's start, once for all the forks of `tests.rig.forking`."""

import gc
from importlib import import_module

from bot.advisor.strategy import strategy
from bot.chat.gateway.syncing import COG_MODULES
from bot.language import catalogues
from bot.language.phrases import weekday
from bot.presets import preset

for module in ("tests.rig.forking", "bot.chat.running", *COG_MODULES):
    import_module(module)
for code in catalogues.NAMES:
    catalogues.language(code).say(weekday(0))  # Naming a day loads Babel's data for the language.
strategy(preset("home").with_options({"decks": 1}))
gc.freeze()
