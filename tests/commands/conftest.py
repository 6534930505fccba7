import pytest
from typed_in import WAGER, write


@pytest.fixture(autouse=True)
def _in_a_folder_with_a_small_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("wager", WAGER)
