import pytest

from tests.clients.running import PACKAGE, run


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """An empty project, in which spades-client has been installed as docs/apps.md says."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    packed = run(folder, "npm pack --silent", PACKAGE).strip()
    run(folder, "npm install --offline --no-audit", packed)
    return folder
