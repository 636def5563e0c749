"""Every way in which a host tells the bot to stop, closing its window included."""

import signal
import sys
import time
from collections.abc import Callable

_WINDOWS_PATIENCE_SECONDS = 5
_handlers: list[object] = []
"""Windows calls them, so they must not be collected."""


def call_when_told_to_stop(stop: Callable[[], object]) -> None:
    """It may be called from another thread. Not the loop's add_signal_handler, which Windows lacks."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop())
    if sys.platform == "win32":
        import ctypes

        def window_closed(event: int) -> bool:
            if event > signal.CTRL_BREAK_EVENT:
                stop()
                time.sleep(_WINDOWS_PATIENCE_SECONDS)  # The process is ended as soon as this returns.
            return False

        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_bool, ctypes.c_ulong)(window_closed))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)
    elif signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # Under nohup, it is to go on.
        signal.signal(signal.SIGHUP, lambda *_: stop())
