"""ONNX Runtime's telemetry is on unless a variable is set before the import."""

import ast
import os
import subprocess
import sys
from pathlib import Path

import pytest

from drivers.device import DeviceError
from drivers.piper import PiperVoice
from tests.support.checkout import ROOT

SWITCH = "ORT_DISABLE_TELEMETRY"


@pytest.mark.parametrize("package", ["companion", "drivers"])
@pytest.mark.parametrize("setting", [{}, {SWITCH: "0"}], ids=["unset", "on"])
def test_importing_the_project_turns_it_off(monkeypatch, package, setting):
    monkeypatch.delenv(SWITCH, raising=False)
    command = [sys.executable, "-c", f"import os, {package}; print(os.environ['{SWITCH}'])"]
    assert subprocess.check_output(command, cwd=ROOT, env=os.environ | setting).strip() == b"1"


def test_it_is_off_by_the_time_that_pipers_process_imports_it(tmp_path, monkeypatch):
    # A stand-in, so that not even a failure of this test could send anything.
    seen = tmp_path / "seen"
    (tmp_path / "onnxruntime.py").write_text(
        "import os, pathlib\n"
        f"pathlib.Path({str(seen)!r}).write_text(os.environ.get('{SWITCH}', ''))\n"
        "raise ImportError"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delenv(SWITCH, raising=False)
    voice = PiperVoice(Path(os.environ["COMPANION_TEST_PIPER_VOICE"]))
    with pytest.raises(DeviceError, match="not installed"):
        voice.render("Hello.", 185)
    voice.close()
    assert seen.read_text() == "1"


def test_no_script_or_benchmark_imports_it_ahead_of_the_project():
    files = [*ROOT.glob("script/*.py"), *ROOT.glob("benchmarks/**/*.py")]
    assert files
    assert [file.name for file in files if imports_it_first(file)] == []


def imports_it_first(file):
    imports = (
        node
        for node in ast.walk(ast.parse(file.read_bytes()))  # the top level comes first
        if isinstance(node, ast.Import | ast.ImportFrom)
    )
    for node in imports:
        package = (getattr(node, "module", None) or node.names[0].name).partition(".")[0]
        if package in ("companion", "drivers", "onnxruntime", "piper"):
            return package in ("onnxruntime", "piper")
    return False
