import pytest


@pytest.fixture(autouse=True)
def state_dir(tmp_path_factory, monkeypatch):
    """No test finds the user's cluster or runs. The product creates this folder."""
    home = tmp_path_factory.mktemp("user")
    monkeypatch.setenv("KUBECONFIG", str(home / "no-kubeconfig"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home))
    monkeypatch.delenv("KUBERNETES_SERVICE_HOST", raising=False)
    return home / "kubectl-fixit"
