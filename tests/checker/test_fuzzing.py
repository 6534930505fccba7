"""A seeded sample of mangled files: each is refused or played, and none gives a traceback."""

from checker.fuzzing import tried


def test_mangled_files_never_crash(tmp_path):
    assert {tried(seed, tmp_path) for seed in range(16)} == {"refused", "played"}
