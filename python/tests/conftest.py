import pytest


@pytest.fixture
def program(tmp_path):
    """Saves the text of a Stan program."""

    def save(text):
        path = tmp_path / "model.stan"
        path.write_text(text)
        return path

    return save
