"""Importing this module does the slow part of the bot's start, once for all the forks of `tests.rig.forking`."""

import gc
from importlib import import_module

from bot.chat.gateway.syncing import COG_MODULES
from bot.language import catalogues

for module in ("tests.rig.forking", "bot.chat.running", *COG_MODULES):
    import_module(module)
for code in catalogues.NAMES:
    catalogues.language(code)
gc.freeze()
