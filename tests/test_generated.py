from generate import generated


def test_generated_files_are_current():
    stale = [path.name for path, text in generated() if path.read_text(encoding="utf-8") != text]
    assert stale == [], "Run make generate."
