"""The package works once installed outside the checkout. Its dependencies come from this environment."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]
LEARNERS = ("catboost", "joblib", "lightgbm", "matplotlib", "scipy", "sklearn", "threadpoolctl", "xgboost")
COMMAND = """
import sys
sys.modules.update(dict.fromkeys(sys.argv[1].split()))
from shearsheet.cli import main
status = main(sys.argv[2:])
ours = [module.__file__ for name, module in sys.modules.items() if name.startswith("shearsheet")]
assert all("installé ici" in file for file in ours), ours
sys.exit(status)
"""


def install(source, folder):
    subprocess.run([*PIP, "install", *OFFLINE, "--no-compile", "--target", folder / "installé ici", source], check=True)


def installed_in(folder):
    return {
        path.relative_to(folder) for path in (folder / "installé ici").rglob("*") if "__pycache__" not in path.parts
    }


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel") / "dossier d'étude"
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, ROOT], check=True)
    install(*folder.glob("*.whl"), folder)
    return folder


@pytest.fixture(scope="module")
def shearsheet(folder):
    def run(*arguments, without=()):
        environment = os.environ | {"PYTHONPATH": str(folder / "installé ici"), "PYTHONUTF8": "1"}
        command = [sys.executable, "-c", COMMAND, " ".join(without), *arguments]
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout + done.stderr

    return run


def test_without_the_extra_it_writes_and_checks_a_workbook(shearsheet):
    status, output = shearsheet(
        "workbook", "pont à haubans.xlsm", "--for", "xlwings", "--code", "EC4", without=LEARNERS
    )
    assert status == 0, output
    status, output = shearsheet("check", "pont à haubans.xlsm", "--report", "vérifié.html", without=LEARNERS)
    assert status == 0, output


def test_without_the_extra_train_names_the_command_that_installs_it(shearsheet):
    status, output = shearsheet("train", "uhpc", "--out", "rien", without=LEARNERS)
    assert (status, 'pip install "shearsheet[train]"' in output) == (2, True)


def test_with_the_extra_it_trains_a_model(shearsheet):
    status, output = shearsheet("train", "uhpc", "--out", "modèle neuf")
    assert status == 0, output
    assert "uhpc (your own)" in shearsheet("model", "show", "modèle neuf")[1]


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="this is not a git checkout")
def test_installing_from_git_gives_the_same_files(folder, tmp_path):
    install(f"git+{ROOT.as_uri()}", tmp_path)
    assert installed_in(tmp_path) == installed_in(folder)
