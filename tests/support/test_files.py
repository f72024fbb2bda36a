import gzip

import pytest

from polysumm import PolysummError
from polysumm.support.files import output_directory, output_file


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


def test_no_input_is_overwritten_that_a_folder_links_to(tmp_path):
    for name in "inputs/deep", "store":
        (tmp_path / name).mkdir(parents=True)
    source = tmp_path / "store" / "report.txt"
    source.write_text("mine")
    (tmp_path / "inputs" / "deep" / "link.txt").symlink_to(source)
    for writing in (
        output_file(source, [tmp_path / "inputs"]),
        output_directory(source.parent, "report.txt", [tmp_path / "inputs"]),
    ):
        with pytest.raises(PolysummError, match=r"overwrite the input .*link\.txt"), writing:
            pass
    assert source.read_text() == "mine"


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "/dev/stderr"])
def test_a_log_that_the_shell_appends_to_is_kept(run, tmp_path, name):
    (tmp_path / "log").write_text("earlier\n")
    command = f"polysumm summarize --model lead -o {name} >> log 2>&1"
    run("sh", "-c", command, input="It rained.", cwd=tmp_path)
    assert (tmp_path / "log").read_text() == "earlier\nIt rained.\n"
