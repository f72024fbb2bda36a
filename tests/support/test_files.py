import gzip
import os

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


def test_an_empty_folder_is_filled_where_nothing_is_renamed_onto_one(tmp_path, monkeypatch):
    rename = os.rename

    def as_on_windows(source, target):
        if os.path.isdir(target):  # noqa: PTH112
            raise PermissionError(target)
        rename(source, target)

    monkeypatch.setattr(os, "rename", as_on_windows)
    monkeypatch.setattr(os, "replace", as_on_windows)
    (tmp_path / "out").mkdir()
    with output_directory(tmp_path / "out", "marker") as draft:
        (draft / "marker").touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["marker", "out"]


@pytest.mark.parametrize("output", ["new/", "new/.", "old", "old/"])
@pytest.mark.parametrize("command", ["polysumm summarize --model lead", "polysumm-preprocess label"])
def test_a_folders_name_does_not_become_a_file(refusal, sample, tmp_path, command, output):
    (tmp_path / "old").mkdir()
    error = refusal(*command.split(), sample / "en.test.jsonl", "-o", output, cwd=tmp_path)
    assert f"{output}: that names a folder" in error
    assert [path.name for path in tmp_path.rglob("*")] == ["old"]
