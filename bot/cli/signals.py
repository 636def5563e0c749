"""This module listens for every way in which a host tells the bot to stop, including closing its window."""

import signal
import sys
import time
from collections.abc import Callable

_WINDOWS_PATIENCE_SECONDS = 5
_handlers: list[object] = []
"""This list keeps the handlers that Windows will call from being garbage collected."""


def call_when_told_to_stop(stop: Callable[[], object]) -> None:
    """Have `stop` called on Ctrl-C, on SIGTERM, and when the terminal or window closes.

    The call may come from another thread. The event loop's `add_signal_handler` is not used, since Windows lacks it.
    """
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())
    if sys.platform == "win32":
        import ctypes

        def window_closed(event: int) -> bool:
            if event > signal.CTRL_BREAK_EVENT:  # The higher events are closing, logging off and shutting down.
                stop()
                time.sleep(_WINDOWS_PATIENCE_SECONDS)  # The process is ended as soon as this returns.
            return False

        handler_type = ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_ulong)
        handler = handler_type(window_closed)
        _handlers.append(handler)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # Under nohup, the bot must outlive its terminal.
        signal.signal(signal.SIGHUP, lambda *_: stop())
