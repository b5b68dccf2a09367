import gzip

import pytest

from nbc45.data import files, write_atomically
from nbc45.data.files import read_lines


def test_writing_replaces_the_file_and_keeps_its_mode_and_links(tmp_path):
    target, link = tmp_path / "model.json", tmp_path / "latest.json"
    target.write_text("old")
    target.chmod(0o600)
    link.symlink_to(target)
    write_atomically(link, "晴\n")
    assert target.read_bytes() == "晴\n".encode()
    assert target.stat().st_mode & 0o777 == 0o600
    assert sorted(tmp_path.iterdir()) == [link, target]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    target = tmp_path / "model.json"
    target.write_text("old")
    with pytest.raises(UnicodeEncodeError):
        write_atomically(target, "new\ud800")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_missing_folder_is_reported_with_the_path_given(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent.model\.json"):
        write_atomically(tmp_path / "absent" / "model.json", "text")


def test_the_wrong_encoding_is_named_by_line(tmp_path):
    path = tmp_path / "rows"
    path.write_bytes("a\ncafé".encode("cp1252"))
    with pytest.raises(ValueError, match=r"line 2: the text is not utf-8.*encoding="):
        read_lines(path, "utf-8")


def test_a_nul_character_is_named_by_line(tmp_path):
    (tmp_path / "a").write_bytes(b"one\r\ntw\0o")
    with pytest.raises(ValueError, match=r"line 2.*NUL.*utf-16"):
        read_lines(tmp_path / "a", "utf-8")


def test_a_cut_gzip_file_is_refused(tmp_path):
    path = tmp_path / "rows.gz"
    path.write_bytes(gzip.compress(b"a\nb")[:-5])
    with pytest.raises(ValueError, match="not a whole gzip file"):
        read_lines(path, "utf-8")


@pytest.mark.parametrize(("name", "pack"), [("rows", bytes), ("rows.gz", gzip.compress)])
def test_the_size_limit_applies_after_decompression(tmp_path, monkeypatch, name, pack):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 1000)
    (tmp_path / name).write_bytes(pack(b"a" * 1001))
    with pytest.raises(ValueError, match="limit of 1,000 bytes"):
        read_lines(tmp_path / name, "utf-8")
