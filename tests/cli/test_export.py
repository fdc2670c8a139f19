import pytest
from lxml import etree


def test_export_says_what_it_wrote_and_left_out(run, tmp_path):
    output = tmp_path / "week.xml"
    result = run("export", "softmax", "--to", "moodle", "--variants", 2, "-o", output)
    assert result.exit_code == 0
    assert "softmax/f-two-classes: left out part" in result.output
    kinds = [question.get("type") for question in etree.parse(output).getroot()]
    assert kinds == ["category", "cloze", "cloze"] * 11


def test_the_seed_settles_the_file(run, tmp_path):
    def bank(seed):
        output = tmp_path / "bank.zip"
        run("export", "softmax/i-word-problem", "--to", "qti21", "--seed", seed, "-o", output)
        return output.read_bytes()

    assert bank(1) == bank(1) != bank(2)


@pytest.mark.parametrize(
    ("lms", "name", "cure"), [("canvas", "a.xml", ".zip"), ("sakai", "a.zip", "moodle, canvas")]
)
def test_a_wrong_format_writes_nothing(run, tmp_path, lms, name, cure):
    result = run("export", "softmax", "--to", lms, "-o", tmp_path / name)
    assert result.exit_code != 0
    assert cure in result.output
    assert not list(tmp_path.iterdir())
