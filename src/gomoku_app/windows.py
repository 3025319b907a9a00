"""The calls to Windows that Python's library lacks. On other systems this module is empty."""

import sys

if sys.platform == "win32":
    import ctypes
    import locale
    import os
    from ctypes import wintypes

    _kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    _kernel.CreateJobObjectW.restype = _kernel.OpenProcess.restype = wintypes.HANDLE
    _kernel.GetStdHandle.restype = wintypes.HANDLE

    _KILL_ON_CLOSE = 0x2000
    _EXTENDED_LIMITS = 9
    _MAY_JOIN_A_JOB = 0x0101  # PROCESS_SET_QUOTA and PROCESS_TERMINATE.
    _STANDARD_OUTPUT = -11

    class _Limits(ctypes.Structure):
        """The structure that Windows calls JOBOBJECT_EXTENDED_LIMIT_INFORMATION."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set", ctypes.c_size_t * 2),
            ("processes", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("classes", wintypes.DWORD * 2),
            ("counters", ctypes.c_uint64 * 6),
            ("memory", ctypes.c_size_t * 4),
        )

    class Job:
        """A Windows job object, whose processes all end when it is closed or the app dies."""

        def __init__(self) -> None:
            self._handle = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
            limits = _Limits(flags=_KILL_ON_CLOSE)
            size = ctypes.sizeof(limits)
            _kernel.SetInformationJobObject(
                self._handle, _EXTENDED_LIMITS, ctypes.byref(limits), size
            )

        def add(self, pid: int) -> None:
            """Put a process into the job, and with it any children that it starts later."""
            process = wintypes.HANDLE(_kernel.OpenProcess(_MAY_JOIN_A_JOB, False, pid))
            _kernel.AssignProcessToJobObject(self._handle, process)
            _kernel.CloseHandle(process)

        def close(self) -> None:
            """End all the processes of the job."""
            _kernel.CloseHandle(self._handle)

    def user_language() -> str:
        """Return the language of Windows' interface, such as zh_CN."""
        return locale.windows_locale.get(_kernel.GetUserDefaultUILanguage(), "")

    def columns_taken(text: str) -> int:
        """Return how many columns the console uses for a text, by drawing it and wiping it."""
        console = wintypes.HANDLE(_kernel.GetStdHandle(_STANDARD_OUTPUT))
        facts = (ctypes.c_short * 11)()  # CONSOLE_SCREEN_BUFFER_INFO. The third is the column.
        print(f"\r{text}", end="", flush=True)
        _kernel.GetConsoleScreenBufferInfo(console, facts)
        os.write(1, b"\r" + b" " * facts[2] + b"\r")
        return int(facts[2])
