import pytest

from assistant import Campaign
from assistant.campaign import library
from assistant.errors import InputError, StorageError
from tests.campaign.elshore_steps import active, edit, rolled


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Tir-Kul'ei", "Tir-Kul'ei"), ("../up/and: out?", "up and out"), ("gre\u0308l", "grël"), ("x" * 999, "x" * 60)],
)
def test_any_name_becomes_a_file_in_the_data_folder(home, typed, name):
    assert library.path_for(typed) == home / f"{name}.db"


@pytest.mark.parametrize("typed", ["", "../..", "NUL", "com1"])
def test_a_name_that_no_file_may_have_is_refused(typed):
    with pytest.raises(InputError, match="Give the campaign a name"):
        library.path_for(typed)


def test_a_first_start_opens_the_sample_and_later_ones_keep_its_play():
    edit(library.last_opened(), "Ilue", credits=7)
    assert active(library.last_opened()) == 7
    assert [path.name for path in library.campaigns()] == ["Elshore sample.db"]


def test_the_last_campaign_opens_again_while_it_exists(dyspedi):
    library.remember(dyspedi)
    assert library.last_opened().path == dyspedi.path.resolve()
    dyspedi.path.unlink()
    assert library.last_opened().path.stem == "Elshore sample"


@pytest.mark.parametrize("garbled", [b"", b"\xff\xfe", b"\0" * 32], ids=["empty", "not text", "zeros"])
def test_garbled_notes_in_the_data_folder_do_not_stop_a_start(garbled):
    for name in ("last-opened", "gm-key"):
        (library.made_data_folder() / name).write_bytes(garbled)
    assert library.last_opened().path.stem == "Elshore sample"
    assert library.gm_key().isprintable()
    assert len(library.gm_key()) >= 32


def test_the_gms_key_lasts_until_its_file_is_deleted(home):
    key = library.gm_key()
    assert library.gm_key() == key
    (home / "gm-key").unlink()
    assert library.gm_key() != key


@pytest.mark.parametrize("use", [library.campaigns, library.last_opened, library.gm_key])
def test_a_data_folder_that_cannot_be_made_is_explained(home, use):
    home.write_text("in the way")
    with pytest.raises(StorageError, match="cannot be used"):
        use()


def test_a_campaign_opens_even_if_it_cannot_be_remembered(home, elshore):
    home.write_text("in the way")
    library.remember(elshore)
    assert home.read_text() == "in the way"


def test_a_restored_backup_is_whole(elshore):
    rolled(elshore)
    restored = library.restore("Friday.db", library.backup_bytes(elshore))
    assert (restored.state, restored.rulings(), restored.log()) == (elshore.state, elshore.rulings(), elshore.log())
    assert restored.store.meta == elshore.store.meta
    assert restored.undo().undoes == elshore.next_undo().id


def test_restoring_never_overwrites(elshore):
    existing = Campaign.create(library.path_for("Friday"), "dyspedi").path
    before, backup = existing.read_bytes(), library.backup_bytes(elshore)
    assert [library.restore("Friday.db", backup).path.stem for _ in range(2)] == ["Friday 2", "Friday 3"]
    assert existing.read_bytes() == before


@pytest.mark.parametrize(
    "spoil",
    [lambda _: b"", lambda _: b"words" * 99, lambda data: data[:9000], lambda data: data.replace(b'"Maan"', b'"Moon"')],
    ids=["empty", "foreign", "truncated", "a garbled record"],
)
def test_a_bad_backup_is_refused_by_its_own_name_and_leaves_nothing(elshore, spoil):
    with pytest.raises(StorageError, match=r"^Friday\.db is (not a campaign|damaged)"):
        library.restore("Friday.db", spoil(library.backup_bytes(elshore)))
    assert library.campaigns() == []
