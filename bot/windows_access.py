"""This module keeps files private on Windows, where a list of accounts decides access and `chmod` does nothing."""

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
_TOKEN_QUERY = 0x8
_TOKEN_USER = 1
_THIS_PROCESS = wintypes.HANDLE(-1)
_A_FILE = 1
_TEXT_REVISION = 1
_TRUSTED = {"SY", "BA", "LA", "OW", "CO"}
"""These codes stand for the system and its administrators, who can take any file, and for whoever owns the file."""


def is_private(path: Path) -> bool:
    """Tell whether a file's access list allows only this account and the trusted accounts."""
    allowed = re.findall(r"\(A;[^)]*;([\w-]+)\)", _access_list(path))
    return bool(allowed) and set(allowed) <= {*_TRUSTED, _this_account()}


def make_private(path: Path) -> None:
    """Let only this account and the system open a file or folder, whatever the folder above it allows.

    A folder passes that on to its new files.
    """
    wanted = f"D:P(A;OICI;FA;;;{_this_account()})(A;OICI;FA;;;SY)"
    descriptor = ctypes.c_void_p()
    parse = _security.ConvertStringSecurityDescriptorToSecurityDescriptorW
    _check(parse(wanted, _TEXT_REVISION, byref(descriptor), None))
    try:
        _check(_security.SetFileSecurityW(str(path), _ACCESS_LIST, descriptor))
    finally:
        _kernel.LocalFree(descriptor)


def _access_list(path: Path) -> str:
    """Return a file's access list in Windows' own notation, in which (A;;FA;;;SY) allows the system everything."""
    descriptor = ctypes.c_void_p()
    read = _security.GetNamedSecurityInfoW
    error_code = read(str(path), _A_FILE, _ACCESS_LIST, None, None, None, None, byref(descriptor))
    if error_code:
        raise ctypes.WinError(error_code)
    try:
        text = wintypes.LPWSTR()
        spell = _security.ConvertSecurityDescriptorToStringSecurityDescriptorW
        _check(spell(descriptor, _TEXT_REVISION, _ACCESS_LIST, byref(text), None))
        return _copy_and_free(text)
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
    return _copy_and_free(text)


def _copy_and_free(text: wintypes.LPWSTR) -> str:
    """Copy a string that Windows has allocated, and free it."""
    copy = text.value or ""
    _kernel.LocalFree(text)
    return copy


def _check(succeeded: int) -> None:
    """Raise Windows' last error if a call to Windows has reported failure."""
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
