"""Who may open a file on Windows, where a list of accounts decides that and `chmod` does nothing."""

import ctypes
import re
import sys
from ctypes import byref, wintypes
from functools import cache
from pathlib import Path

assert sys.platform == "win32"

_security = ctypes.WinDLL("advapi32", use_last_error=True)
_kernel = ctypes.WinDLL("kernel32", use_last_error=True)

_ACCESS_LIST = 0x4
_TOKEN_QUERY, _TOKEN_USER = 0x8, 1
_THIS_PROCESS = wintypes.HANDLE(-1)
_A_FILE = _TEXT_REVISION = 1
_TRUSTED = {"SY", "BA", "LA", "OW", "CO"}
"""The system and its administrators, who can take any file, and the names for whoever owns the file."""


def is_private(path: Path) -> bool:
    allowed = re.findall(r"\(A;[^)]*;([\w-]+)\)", _access_list(path))
    return bool(allowed) and set(allowed) <= {*_TRUSTED, _this_account()}


def make_private(path: Path) -> None:
    """Allow this account and the system alone, whatever its folder allows. A folder passes that on to new files."""
    wanted = f"D:P(A;OICI;FA;;;{_this_account()})(A;OICI;FA;;;SY)"
    descriptor = ctypes.c_void_p()
    parse = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
    _check(parse(wanted, _TEXT_REVISION, byref(descriptor), None))
    try:
        _check(_security.SetFileSecurityW(str(path), _ACCESS_LIST, descriptor))
    finally:
        _kernel.LocalFree(descriptor)


def _access_list(path: Path) -> str:
    """Return a file's list in Windows' own notation, in which (A;;FA;;;SY) allows the system everything."""
    descriptor = ctypes.c_void_p()
    read = _security.GetNamedSecurityInfoW
    if code := read(str(path), _A_FILE, _ACCESS_LIST, None, None, None, None, byref(descriptor)):
        raise ctypes.WinError(code)
    try:
        text = wintypes.LPWSTR()
        spell = _security.ConvertSecurityDescriptorToStringSecurityDescriptorW
        _check(spell(descriptor, _TEXT_REVISION, _ACCESS_LIST, byref(text), None))
        return _taken(text)
    finally:
        _kernel.LocalFree(descriptor)


@cache
def _this_account() -> str:
    """Return the id of the account that runs Holecard, such as S-1-5-21-…-1001."""
    token = wintypes.HANDLE()
    _check(_security.OpenProcessToken(_THIS_PROCESS, _TOKEN_QUERY, byref(token)))
    try:
        user = ctypes.create_string_buffer(256)
        _check(_security.GetTokenInformation(token, _TOKEN_USER, user, len(user), byref(wintypes.DWORD())))
    finally:
        _kernel.CloseHandle(token)
    text = wintypes.LPWSTR()
    _check(_security.ConvertSidToStringSidW(ctypes.c_void_p.from_buffer(user), byref(text)))
    return _taken(text)


def _taken(text: wintypes.LPWSTR) -> str:
    """Copy a string that Windows has allocated, and free it."""
    copy = text.value or ""
    _kernel.LocalFree(text)
    return copy


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
