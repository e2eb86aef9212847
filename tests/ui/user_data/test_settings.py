import pytest
from PySide6.QtCore import QByteArray, QSettings

from atomic_desktop.ui.user_data import recent
from atomic_desktop.ui.widgets import theme
from atomic_desktop.ui.widgets.banner import Banner
from tests.files.disks import room_for
from tests.ui.shell.driver import process_events

KEYS = ("geometry", "layout\\play", "layout\\build", "light", "recent", "dice\\totals")
DAMAGE = (
    rb"@ByteArray(\x1\xd9\xd0",
    rb"@ByteArray(\0\0\0\xff\0\0\0\0\xfd\x7f\xff\xff\xff)",
    b"spoiled",
    b"1, @Point(1 2), @Invalid()",
    b"@Size(3 4)",
    rb"@Variant(\0\0\0\x7f\0\0\0\x18PySide::PyObjectWrapper\0\0\0\0\x2zz)",
    b'"\xff\xfe\\0\x00',
)


@pytest.mark.qt_log_ignore("QVariant::load", "Invalid data stream", extend=True)
@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_settings_give_way_to_the_defaults(launch, cellar, own_folders, qapp, damage):
    lines = [key.encode() + b"=" + damage for key in KEYS]
    (own_folders / "settings.ini").write_bytes(b"\n".join([b"[General]", *lines, b"[cut"]))
    theme.apply(qapp)
    assert theme.current() is theme.DARK
    launch().leave()
    gm = launch(cellar)
    process_events()
    assert gm.encounter.title == "The Cellar"
    assert gm.window.width() > 700
    assert not gm.showing(Banner)
    assert recent.recent_files() == [cellar]


def test_settings_cut_anywhere_still_start(launch, cellar, own_folders):
    launch(cellar).leave()
    whole = (path := own_folders / "settings.ini").read_bytes()
    for end in range(30, len(whole), len(whole) // 6):
        path.write_bytes(whole[:end])
        gm = launch(cellar)
        assert gm.encounter.title == "The Cellar"
        gm.leave()


def test_settings_as_qt_writes_them_are_read_and_kept(launch, cellar, own_folders):
    gm = launch()
    gm.window.showNormal()
    gm.window.resize(777, 555)
    geometry = gm.window.saveGeometry()
    gm.leave()
    (path := own_folders / "settings.ini").unlink()
    old = QSettings(str(path), QSettings.Format.IniFormat)
    old.setValue("geometry", geometry)
    old.setValue("recent", [str(own_folders / "Crypt, ü.atomic")])
    old.setValue("layout/other", QByteArray(b"\0\1"))
    old.sync()
    assert launch().window.height() == 555
    recent.remember(cellar)
    assert recent.recent_files() == [cellar, own_folders / "Crypt, ü.atomic"]
    assert rb"other=@ByteArray(\0\x1)" in path.read_bytes()


def test_on_a_full_disk_the_old_settings_stay_and_the_gm_is_told(launch, cellar, own_folders):
    gm = launch()
    recent.remember(cellar)
    before = (own_folders / "settings.ini").read_bytes()
    with room_for(len(before)):
        recent.remember(cellar.with_name("Crypt.atomic"))
    assert (own_folders / "settings.ini").read_bytes() == before
    assert [each.name for each in own_folders.iterdir()] == ["settings.ini"]
    assert recent.recent_files()[0].name == "Crypt.atomic"
    assert "settings could not be saved" in gm.showing(Banner)[0].text.text()
