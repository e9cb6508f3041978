import codecs
import gzip
import io
import tarfile

import pytest

from kubectl_fixit.access import text
from kubectl_fixit.model.errors import FixitError

TEXT = "größe: 1\nname: web\n"
WINDOWS = TEXT.replace("\n", "\r\n")
SAVED = {
    "plain": TEXT.encode(),
    "crlf": WINDOWS.encode(),
    "bom": codecs.BOM_UTF8 + TEXT.encode(),
    "powershell": WINDOWS.encode("utf-16"),
    "utf-16 big-endian": codecs.BOM_UTF16_BE + TEXT.encode("utf-16-be"),
    "utf-16 with no mark": TEXT.encode("utf-16-le"),
    "gzip": gzip.compress(TEXT.encode()),
    "gzipped powershell": gzip.compress(WINDOWS.encode("utf-16")),
}


def tarball():
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        tar.addfile(tarfile.TarInfo("pods.yaml"))
    return archive.getvalue()


@pytest.mark.parametrize("form", SAVED)
def test_files_and_pipes_read_the_same_however_they_were_saved(form, tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(SAVED[form])
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(SAVED[form])))
    assert text.read_whole(str(tmp_path / "file"), 1000) == TEXT.encode()
    assert "".join(text.read_chunks("-")) == TEXT


def test_a_character_or_line_end_that_spans_two_chunks_survives(tmp_path):
    padding = "x" * (text.CHUNK - 1)
    (tmp_path / "file").write_bytes(f"{padding}ö{padding[1:]}\r\n".encode())
    assert "".join(text.read_chunks(str(tmp_path / "file"))) == f"{padding}ö{padding[1:]}\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (bytes(range(256)) * 4, "is binary, not text"),
        (bytes(1000), "is binary, not text"),
        (gzip.compress(TEXT.encode())[:-9], "damaged or truncated gzip"),
        (tarball(), "is an archive"),
        (b"x" * (3 << 20), "more than the limit of 2 MiB"),
        (gzip.compress(b"x" * (3 << 20)), "more than the limit of 2 MiB"),
        (None, "does not exist"),
    ],
    ids=["binary", "zeros", "cut gzip", "tar", "large", "large when unpacked", "missing"],
)
def test_what_is_not_text_is_refused_by_name(content, message, tmp_path):
    if content:
        (tmp_path / "input").write_bytes(content)
    with pytest.raises(FixitError, match=f"input .*{message}") as refusal:
        text.read_whole(str(tmp_path / "input"), 2 << 20)
    assert refusal.value.hint


def test_the_systems_reason_is_given_for_an_unreadable_file(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(FixitError, match=r"cannot read .*loop: Too many levels"):
        text.read_whole(str(tmp_path / "loop"), 1000)
