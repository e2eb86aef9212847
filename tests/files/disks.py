"""Disks that fill, and files that another program holds."""

import os
from contextlib import contextmanager

import pytest


@contextmanager
def room_for(size):
    """The system refuses to let any file grow beyond this many bytes."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


class RenameBlocker:
    """Refuses renames as Windows does: `times` times, of the files that `which` picks."""

    def __init__(self, monkeypatch, times=10**9, which=lambda source, target: True):
        self.times, self._which, self._replace = times, which, os.replace
        monkeypatch.setattr(os, "replace", self._try)
        monkeypatch.setattr("atomic_desktop.files.atomic_write._PAUSES", [0] * 6, raising=False)

    def _try(self, source, target):
        if self.times and self._which(source, target):
            self.times -= 1
            raise PermissionError(13, "The file is being used by another process")
        self._replace(source, target)
