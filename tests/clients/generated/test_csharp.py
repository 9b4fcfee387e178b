"""The generated C# client and examples/csharp, both compiled for .NET Standard 2.1."""

import json
import shutil

import pytest

from tests.clients.generated.generating import HERE, copy_of_example, generate
from tests.clients.generated.scenario import check_scenario
from tests.clients.playing_and_following import PlaysAndFollows
from tests.clients.running import run
from tests.clients.transcripts import with_every_field

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = copy_of_example("csharp", tmp_path_factory.mktemp("csharp"))
    shutil.copytree(HERE / "csharp", folder / "Checks")
    (folder / "Checks" / "Directory.Build.targets").rename(folder / "Directory.Build.targets")
    run(folder, "dotnet format whitespace --folder --verify-no-changes")
    generate("-c openapi/csharp.yaml", folder / "generated")
    # An empty folder as the only source keeps it from asking NuGet for anything.
    run(
        folder, "dotnet build Checks --disable-build-servers --source", tmp_path_factory.mktemp("no-packages")
    )
    return folder


def checks(built, *arguments):
    return run(built, "dotnet Checks/bin/Debug/net8.0/Checks.dll", *arguments)


def test_the_scenario(built, server):
    check_scenario(server.url, lambda url: checks(built, "scenario", url))


def test_the_examples_views_on_a_brief_socket_are_the_services(built, app, tmp_path):
    lines = [line for each in with_every_field(app) for line in each["transcript"]]
    (tmp_path / "sent").write_text("\n".join(json.dumps(line["sent"]) for line in lines))
    views = checks(built, "replay", tmp_path / "sent").splitlines()
    for view, line in zip(views, lines, strict=True):
        assert json.loads(view) == line["view"]


class TestTheExample(PlaysAndFollows):
    @pytest.fixture
    def play(self, built):
        return ["dotnet", built / "Console/bin/Debug/net8.0/Spades.Console.dll", "play"]

    @pytest.fixture
    def follow(self, play):
        return [*play[:-1], "follow"]
