"""The bot's Python loads this module first. It points discord.py at the rig, and refuses every other address."""

import os
import sys
import threading
import time
import warnings


def end_with_the_driver():
    try:
        while True:
            os.kill(int(os.environ["WIRE_PID"]), 0)
            time.sleep(1)
    finally:
        os._exit(71)


def redirect():
    here = ("127.0.0.1", int(os.environ["WIRE_PORT"]))

    def allow(address):
        if tuple(address[:2]) != here:
            raise PermissionError(f"wire: refused {address!r}")

    def audit(event, args):
        if event == "socket.getaddrinfo":
            allow(args)
        elif event in ("socket.connect", "socket.sendto"):
            allow(args[1])

    sys.addaudithook(audit)
    import aiohttp
    import discord
    import yarl

    def connect(self, request, *args, _real=aiohttp.TCPConnector._create_connection, **kwargs):
        allow((request.url.host, request.url.port))  # uvloop raises no audit events.
        return _real(self, request, *args, **kwargs)

    aiohttp.TCPConnector._create_connection = connect
    discord.http.Route.BASE = f"http://{here[0]}:{here[1]}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{here[0]}:{here[1]}/")


warnings.filterwarnings("error", category=DeprecationWarning, module=r"(bot|cogs)(\.|$)")
try:
    threading.Thread(target=end_with_the_driver, daemon=True).start()
    redirect()
except BaseException as error:  # Python would otherwise carry on, and reach for the real Discord.
    print("wire: cannot redirect:", repr(error), file=sys.stderr, flush=True)
    os._exit(70)
