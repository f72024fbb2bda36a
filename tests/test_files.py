import gzip

import pytest

from polysumm import PolysummError
from polysumm.files import output_directory, output_file


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (tmp_path / "out").write_text("old")
    with pytest.raises(KeyboardInterrupt), output_file(tmp_path / "out") as stream:
        stream.write(b"half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_gz_is_gzipped(tmp_path):
    with output_file(tmp_path / "out.gz") as stream:
        stream.write(b"text")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()) == b"text"


def test_no_input_is_overwritten_through_a_link_or_a_folder(tmp_path):
    source = tmp_path / "in.txt"
    source.write_text("mine")
    (tmp_path / "link").symlink_to(source)
    for output, inputs in ((tmp_path / "link", [source]), (source, [tmp_path])):
        with pytest.raises(PolysummError, match="overwrite the input"), output_file(output, inputs):
            pass
    assert source.read_text() == "mine"


def test_a_folder_is_replaced_only_if_nothing_of_the_users_is_lost(tmp_path):
    def write(text):
        with output_directory(tmp_path / "out", "marker") as draft:
            (draft / "marker").write_text(text)

    write("first")
    write("second")
    (tmp_path / "out" / "notes").touch()
    with pytest.raises(PolysummError, match="would delete notes"):
        write("third")
    assert (tmp_path / "out" / "marker").read_text() == "second"
    (tmp_path / "out" / "marker").unlink()
    with pytest.raises(PolysummError, match="holds other files"):
        write("fourth")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
