import pytest

from kubectl_fixit.kube.edits.documents import parse
from kubectl_fixit.kube.edits.files import EditError, File
from kubectl_fixit.kube.edits.toml import without_item
from kubectl_fixit.model.errors import HostError


def document(text):
    return parse(File("/config", text))


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        ("k: old  # Why.\n", "new", "k: new  # Why.\n"),
        ("k: 'old'\r\n", "new", "k: 'new'\r\n"),
        ("k:\nz: 1\n", "new", 'k: "new"\nz: 1\n'),
        ("\ufeff# caf\udce9\na: 1", "new", "\ufeff# caf\udce9\na: 1\nk: new"),
        ("a: 1\r\n", False, "a: 1\r\nk: false\r\n"),
        ("a: 1\n...\n", "new", "k: new\na: 1\n...\n"),
        ("", "2001:db8::1", 'k: "2001:db8::1"\n'),
        ("k:\n- a  # Why.\nz: 1\n", ["b"], "k:\n- b  # Why.\nz: 1\n"),
        ("k:\n  - a  # Why.\nz: 1\n", ["a", "b"], "k:\n  - a  # Why.\n  - b\nz: 1\n"),
        ('{"k": ["a", "b"]}', ["c"], '{"k": ["c"]}'),
        ('{\n  "a": 1\n}', "new", '{\n  "a": 1,\n  "k": "new"\n}'),
        ('{\n\t"a": 1\n}', "new", '{\n\t"a": 1,\n\t"k": "new"\n}'),
        ('{"k": null}', "new", '{"k": "new"}'),
    ],
)
def test_setting_a_key_keeps_every_other_byte(before, value, after):
    assert document(before).with_value("k", value).text == after


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("g:\n  A: true\n  # B.\n  B: true\n", "g:\n  # B.\n  B: true\n"),
        ("g:\r\n  A: true\r\n# Z.\r\nz: 1", "# Z.\r\nz: 1"),
        ("z: 1\ng:\n  A: true", "z: 1"),
        ("g: {A: true, B: true}\n", "g: {B: true}\n"),
        ('{"g": {"B": true,\n "A": true}}', '{"g": {"B": true}}'),
        ('{"z": 1, "g": {"A": true}}', '{"z": 1}'),
    ],
)
def test_removing_a_key_keeps_every_other_byte(before, after):
    assert document(before).without("g", "A").text == after


def test_an_edit_that_would_change_another_key_is_refused():
    with pytest.raises(EditError):
        document("g: &gates\n  A: true\n  B: true\nother: *gates\n").without("g", "A")


def test_a_broken_file_is_named_with_its_line_and_not_quoted():
    with pytest.raises(HostError, match=r"^/config:2 is not valid YAML or JSON$"):
        document("a: 1\ntoken: secret: more\n")


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ('# k = ["cri"]\nk = ["cri"]\r\n', '# k = ["cri"]\nk = []\r\n'),
        ("k = ['a', 'cri']", "k = ['a']"),
        ('k = ["cri", "a"]', 'k = ["a"]'),
        ('k = [\n  "cri",\n  "a",  # Why.\n]\n', 'k = [\n  "a",  # Why.\n]\n'),
    ],
)
def test_removing_a_toml_item_keeps_every_other_byte(before, after):
    assert without_item(File("/config.toml", before), "k", "cri").text == after
