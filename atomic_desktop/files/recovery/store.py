"""One SQLite file that holds the steps of one opened encounter.

A piece lives from the step that wrote it to the step that replaced it, so a step writes only
what changed. The file stays locked while it is open, and the system lets go if the app dies.
"""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

from atomic_desktop.core.blob import Blob
from atomic_desktop.core.model import Frozen
from atomic_desktop.files.encounter.document import AnyEncounter, damaged, from_document
from atomic_desktop.files.encounter.members import FileBlob, read_picture
from atomic_desktop.files.errors import FileError, worded
from atomic_desktop.files.migrations.chain import VERSION
from atomic_desktop.files.recovery import diffs
from atomic_desktop.files.recovery.origin import Origin
from atomic_desktop.files.recovery.scene_diffs import AdventureCuts, is_saved_json, joined

LAST_STEPS = 30
BEFORE_LOSSES = 30
CHECKPOINT_SECONDS, CHECKPOINTS = 300, 72
"""Beyond the last steps, one copy is kept for each five minutes of play, up to this many."""
_STRIP = 2**20
_BATCH = 32
_TABLES = f"""
BEGIN;
CREATE TABLE IF NOT EXISTS steps (
    number INTEGER PRIMARY KEY, time REAL, label TEXT, origin TEXT, before_loss INTEGER DEFAULT 0);
CREATE TABLE IF NOT EXISTS pieces (key TEXT, born INTEGER, died INTEGER, pictures TEXT, text TEXT);
CREATE TABLE IF NOT EXISTS pictures (name TEXT, at INTEGER, strip BLOB, PRIMARY KEY (name, at));
CREATE INDEX IF NOT EXISTS living ON pieces (key) WHERE died IS NULL;
CREATE INDEX IF NOT EXISTS dead ON pieces (died, born) WHERE died IS NOT NULL;
CREATE INDEX IF NOT EXISTS pictured ON pieces (pictures) WHERE pictures != '';
PRAGMA user_version = {VERSION};
COMMIT;
"""
_PRUNE_STEPS = f"""
DELETE FROM steps WHERE number NOT IN (
    SELECT min(number) FROM steps
    UNION SELECT * FROM (SELECT number FROM steps ORDER BY 1 DESC LIMIT {LAST_STEPS})
    UNION SELECT * FROM (
        SELECT number FROM steps WHERE before_loss ORDER BY 1 DESC LIMIT {BEFORE_LOSSES})
    UNION SELECT * FROM (
        SELECT max(number) FROM steps GROUP BY CAST(time / {CHECKPOINT_SECONDS} AS INTEGER)
        ORDER BY 1 DESC LIMIT {CHECKPOINTS}))
"""


@dataclass(frozen=True)
class Copy:
    store: Path
    number: int
    time: float
    label: str
    """The label of the step that led to this copy."""
    origin: Origin
    before_loss: bool
    """Whether the next step deleted much of the encounter."""


class InUse(FileError):
    pass


@contextmanager
def _worded(*, writing: bool = False) -> Iterator[None]:
    with worded(writing=writing):
        try:
            yield
        except sqlite3.Error as error:
            match getattr(error, "sqlite_errorcode", 0) & 0xFF:
                case sqlite3.SQLITE_BUSY:
                    raise InUse("Another running copy of the app is using it") from error
                case sqlite3.SQLITE_FULL:
                    raise FileError("The disk is full") from error
            raise FileError(f"The recovery store failed: {error}") from error


class Store:
    """The connection to one recovery file, for one thread. Every method raises `FileError`."""

    def __init__(self, path: Path, *, new: bool = False) -> None:
        self.path = path
        self._cuts = AdventureCuts({}, {})
        self._waiting: dict[str, Blob] = {}
        self._damaged: set[str] = set()
        self._sizes: dict[str, int] = {}
        self._weights: Counter[str] = Counter()
        with _worded(writing=new):
            if new:
                path.parent.mkdir(parents=True, exist_ok=True)
            address = f"{path.absolute().as_uri()}?mode={'rwc' if new else 'rw'}"
            self._db = sqlite3.connect(address, uri=True, timeout=5 if new else 0)
            try:
                self._db.executescript(
                    "PRAGMA locking_mode = EXCLUSIVE; PRAGMA journal_mode = WAL;"
                    "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                    f"PRAGMA journal_size_limit = {8 * _STRIP}; {_TABLES if new else ''}"
                )
            except sqlite3.Error:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def add(self, state: Frozen, label: str, origin: Origin, time: float) -> None:
        """Writes a step in one transaction, which is on the disk when this returns.

        The pictures of scenes that are as their file has them wait for `add_waiting_picture`.
        """
        db, (cuts, changes) = self._db, self._cuts.changed_to(state)
        sizes, weights = {}, self._weights.copy()
        with _worded(writing=True), db:
            number = db.execute(
                "INSERT INTO steps (time, label, origin) VALUES (?, ?, ?)",
                (time, label.encode(errors="replace").decode(), json.dumps(origin)),
            ).lastrowid
            assert number
            for at in range(0, len(changes), _BATCH):
                self._replace(changes[at : at + _BATCH], number)
            for change in changes:
                field, key, text, pictures = change
                for blob in pictures.values():
                    in_file = isinstance(blob, FileBlob) and str(blob.path) == origin.path
                    if in_file and is_saved_json(change):
                        self._waiting[blob.name] = blob
                    else:
                        self._add_picture(blob)
                sizes[key] = len(text or "") + sum(blob.size for blob in pictures.values())
                weights[field] += sizes[key] - self._sizes.get(key, 0)
            if any(old > 200 and weights[name] < 0.6 * old for name, old in self._weights.items()):
                db.execute("UPDATE steps SET before_loss = 1 WHERE number = ?", (number - 1,))
            if number % 10 == 0:
                self._prune()
        self._cuts, self._weights = cuts, weights
        self._sizes |= sizes

    def add_waiting_picture(self) -> bool:
        """Writes one, and tells whether more are waiting."""
        if self._waiting:
            name, blob = next(iter(self._waiting.items()))
            with _worded(writing=True), self._db:
                self._add_picture(blob)
            del self._waiting[name]
        return bool(self._waiting)

    def copies(self) -> list[Copy]:
        """The copies in this store, newest first."""
        with _worded():
            rows = self._db.execute("SELECT * FROM steps ORDER BY number DESC").fetchall()
        try:
            return [
                Copy(self.path, number, float(time), str(label), _origin(origin), bool(loss))
                for number, time, label, origin, loss in rows
            ]
        except (ValueError, TypeError):
            raise damaged("its list of steps cannot be read") from None

    def read(self, number: int) -> AnyEncounter:
        with _worded():
            (version,) = self._db.execute("PRAGMA user_version").fetchone()
            rows = self._db.execute(
                "SELECT key, pictures, text FROM pieces "
                "WHERE born <= :n AND (died IS NULL OR died > :n) "
                "AND :n IN (SELECT number FROM steps) ORDER BY key",
                {"n": number},
            ).fetchall()
            if not rows:
                raise FileError("That copy is no longer kept")
            try:
                plain, scene_text = joined(rows)
                names = {name for _, listed, _ in rows for name in listed.split()}
            except (ValueError, TypeError, AttributeError, IndexError):
                raise damaged("part of it cannot be read") from None
            # All at once, since a scene may be parsed long after the store is closed.
            pictures = {name: self._picture(name) for name in names}
        return from_document(
            {"version": version, "encounter": plain},
            lambda name: pictures.get(name) or Blob.found(name, b""),
            scene_text,
        )

    def _replace(self, changes: list[diffs.Change], number: int) -> None:
        """Writes a batch of changes.

        Batched, since each statement takes the GIL from the window.
        """
        places = ",".join("?" * len(changes))
        self._db.execute(
            f"UPDATE pieces SET died = ? WHERE died IS NULL AND key IN ({places})",
            (number, *(change.key for change in changes)),
        )
        if rows := [(it.key, number, " ".join(it.pictures), it.text) for it in changes if it.text]:
            places = ",".join(["(?, ?, NULL, ?, ?)"] * len(rows))
            self._db.execute(f"INSERT INTO pieces VALUES {places}", [*chain(*rows)])

    def _add_picture(self, blob: Blob) -> None:
        if not blob.intact:
            self._damaged.add(blob.name)
        elif blob.name in self._damaged:  # The GM has put it back.
            self._db.execute("DELETE FROM pictures WHERE name = ?", (blob.name,))
            self._damaged.remove(blob.name)
        if not self._db.execute("SELECT 1 FROM pictures WHERE name = ?", (blob.name,)).fetchone():
            # In strips, since SQLite copies each value while the GIL is held.
            data = memoryview(blob.data)
            self._db.executemany(
                "INSERT INTO pictures VALUES (?, ?, ?)",
                ((blob.name, at, data[at : at + _STRIP]) for at in range(0, len(data), _STRIP)),
            )

    def _picture(self, name: str) -> Blob:
        rows = self._db.execute("SELECT strip FROM pictures WHERE name = ? ORDER BY at", (name,))
        blob = Blob.found(name, b"".join(strip for (strip,) in rows))
        if not blob.intact:
            # The app may have stopped before it had copied this one from the encounter's file.
            for path in {copy.origin.path or "" for copy in self.copies()} - {""}:
                found = read_picture(Path(path), name)
                if found.intact or not blob.data:
                    blob = found
                if blob.intact:
                    break
        return blob

    def _prune(self) -> None:
        self._db.execute(_PRUNE_STEPS)
        self._db.execute(
            "DELETE FROM pieces WHERE died IS NOT NULL AND NOT EXISTS "
            "(SELECT 1 FROM steps WHERE number >= born AND number < died)"
        )
        self._db.execute(
            "DELETE FROM pictures WHERE NOT EXISTS "
            "(SELECT 1 FROM pieces WHERE pictures != '' AND instr(pictures, name))"
        )


def _origin(text: str) -> Origin:
    name, path, stamp = json.loads(text)
    return Origin(str(name), path and str(path), stamp and tuple(stamp))
