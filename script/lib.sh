# What the scripts share. Progress goes to standard error, and nothing reads standard input.
# shellcheck shell=sh

checkout=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
cache=$checkout/.cache
python=${PYTHON:-python3}
venv=$checkout/.venv
if [ -n "${PYTHON:-}" ]; then
    venv=$cache/venv-$(command -v "$python" | cksum | cut -d' ' -f1)
fi

say() { printf '%s\n' "$*" >&2; }
die() { say "$*"; exit 1; }
has() { command -v "$1" >/dev/null 2>&1; }
on_a_pi() { grep -qs 'Raspberry Pi' /proc/device-tree/model; }

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else has sudo && sudo "$@"; fi
}

packages_to_play() {
    echo espeak-ng libportaudio2 libatomic1
    if on_a_pi; then echo python3-lgpio; fi
}

# Those of the named Debian packages that are not installed.
missing_packages() {
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            printf '%s ' "$package"
    done
}

# shellcheck disable=SC2086 # a list of words
install_packages() {
    if ! has apt-get; then
        say "There is no apt here. If anything is reported missing, install your system's: $*"
        return
    fi
    missing=$(missing_packages "$@")
    [ -n "$missing" ] || return 0
    say "Installing $missing"
    apt="env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=60"
    {
        as_root $apt update || true # one dead source need not matter
        as_root $apt install -y --no-remove --no-install-recommends $missing
    } </dev/null >&2 && return
    say "I couldn't install them. When you can, run: sudo apt-get install ${missing}--no-remove"
    return 1
}

check_python() {
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' </dev/null 2>/dev/null ||
        die "This needs Python 3.11 or later, which $python is not. Name one with PYTHON=..."
}

make_venv() {
    # An environment has its own path built in, so one that was moved is made again.
    if [ -x "$venv/bin/python" ] && [ "$(cat "$venv/made-at" 2>/dev/null)" = "$venv" ]; then
        return
    fi
    check_python
    "$python" -c 'import ensurepip' 2>/dev/null || install_packages python3-venv || exit 1
    say "Making a Python environment in $venv"
    # lgpio comes from Raspberry Pi OS, as it has no wheel for every Python.
    # shellcheck disable=SC2046
    "$python" -m venv $(on_a_pi && echo --system-site-packages) --clear "$venv" ||
        die "I couldn't make a Python environment in $venv."
    printf '%s\n' "$venv" >"$venv/made-at"
} </dev/null >&2

# Install the checkout, with the extra named if any, unless pyproject.toml is as it was last time.
install_project() {
    stamp=$venv/installed-${1:-plain}
    cmp -s "$checkout/pyproject.toml" "$stamp" && return
    say "Installing Python packages"
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
        --editable "$checkout${1:+[$1]}" || return
    cp "$checkout/pyproject.toml" "$stamp"
    cp "$checkout/pyproject.toml" "$venv/installed-plain"
} </dev/null >&2

set_up_for_development() {
    make_venv
    install_project test || die "I couldn't install the Python packages; pip says why above."
    PATH=$venv/bin:$PATH
}

# Whether the settings file $2, or else the usual one, asks for Piper and Python $1 lacks it.
needs_piper() {
    "$1" -P - "$2" 2>/dev/null <<'PYTHON'
import importlib.util, pathlib, sys
from companion.settings import load_settings
settings = load_settings(pathlib.Path(sys.argv[1]) if sys.argv[1] else None)
sys.exit(settings.voice.engine != "piper" or bool(importlib.util.find_spec("piper")))
PYTHON
}
