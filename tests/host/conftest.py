import pytest

from bot.host.settings import Settings


@pytest.fixture
def new_host(monkeypatch, tmp_path):
    """An empty folder and home, and no setting in the environment."""
    monkeypatch.chdir(tmp_path)
    for name in (*Settings.model_fields, "solitaire_env_file", "solitaire_command"):
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
