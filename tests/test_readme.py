import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_readmes_problem_passes_its_check(run, tmp_path):
    spec = tmp_path / "mine.yaml"
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    spec.write_text(readme.split("```yaml")[1].split("```")[0], encoding="utf-8")
    result = run("check", spec, "--draws", 100)
    assert result.exit_code == 0, result.output


def test_every_link_in_the_manual_leads_somewhere():
    broken = [
        (page.name, link)
        for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
        for prose in page.read_text(encoding="utf-8").split("```")[::2]
        for link in re.findall(r"\]\(([^)#:]+)[)#]", re.sub("`.*?`", "", prose))
        if not (page.parent / link).exists()
    ]
    assert broken == []
