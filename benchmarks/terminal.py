"""Driving a full-screen program through a real pseudo-terminal."""

import re
import time

import pexpect


class Terminal:
    def __init__(self, command: list[str]) -> None:
        self._process = pexpect.spawn(command[0], command[1:], dimensions=(24, 80), maxread=65536)
        self._process.delaybeforesend = self._process.delayafterread = None
        self.started = time.perf_counter()

    def wait_for(self, pattern: str) -> re.Match:
        self._process.expect(pattern.encode(), timeout=30)
        return self._process.match

    def pause(self, seconds: float) -> None:
        """Wait as a reader would, and forget what was drawn meanwhile."""
        self._process.expect(pexpect.TIMEOUT, timeout=seconds)
        self._process.expect(b"(?s).*")

    def press(self, keys: str, pattern: str) -> float:
        """Seconds from the keys to `pattern` being drawn."""
        start = time.perf_counter()
        self._process.send(keys)
        self.wait_for(pattern)
        return time.perf_counter() - start

    def close(self) -> None:
        self._process.sendcontrol("c")
        self._process.expect(pexpect.EOF)
        self._process.close()
