"""The real `mount-stick` and the companion's side of it, with stand-ins for the disks."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.stick import mounting, wording
from companion.stick.exchange import Outcome
from tests.support.checkout import ROOT, stand_in
from tests.support.sound_card import wait_until

EFI = "c12a7328-f81f-11d2-ba4b-00a0c93ec93b"
DONE = Outcome("Done.", went_well=True)


class Port:
    """`partitions` are lsblk's lines, smallest first. No such device exists, as if pulled out."""

    def __init__(self, root, partitions, mounted_at="", in_fstab=False):
        self.folder, self.calls = root / "run/table-companion-sticks", root / "calls"
        self.calls.touch()
        text = (ROOT / "systemd/mount-stick").read_text()
        text = text.replace("@ROOT@", str(root)).replace("@ACCOUNT@", str(os.getuid()))
        stand_in(root / "bin/mount-stick", text)
        (root / "partitions").write_text("".join(f"{line}\n" for line in partitions))
        lsblk = f"""for device; do :; done
            case $* in
                *PKNAME*) echo sdzz ;;
                *MOUNTPOINTS*) echo '{mounted_at}' ;;
                *PATH*) echo /dev/sdzz1 ;;
                *PARTTYPE*) cat {root}/partitions ;;
                *) grep "^${{device#/dev/}} " {root}/partitions | cut -d' ' -f2 ;;
            esac"""
        tools = {"lsblk": lsblk, "udevadm": "", "findmnt": f"exit {int(not in_fstab)}"}
        tools |= {name: f'echo {name} "$@" >>{self.calls}' for name in ("mount", "umount")}
        for name, script in tools.items():
            stand_in(root / "bin" / name, script)
        self._environment = {"PATH": f"{root}/bin:{os.environ['PATH']}"}

    def run(self, verb, name):
        subprocess.run(["mount-stick", verb, name], env=self._environment, check=True, timeout=30)

    def plug(self, name, work, *, pulled_out=False):
        def unit():
            self.run("offer", name)
            if pulled_out:
                self.run("clear", name)
            else:
                (self.folder / f"{name}.pipe").unlink()

        with ThreadPoolExecutor() as pool:
            running, arrivals = pool.submit(unit), mounting.Arrivals(self.folder)
            (pipe,) = wait_until(arrivals.new)
            assert (arrivals.new(), self.called()) == ([], [])
            outcome = mounting.while_mounted(pipe, work)
            running.result()
        return outcome

    def called(self):
        return [line.split()[0] for line in self.calls.read_text().splitlines()]


@pytest.fixture
def port(tmp_path, mocker):
    def port(*partitions, **options):
        made = Port(tmp_path, partitions, **options)
        mocker.patch("os.path.ismount", lambda _: made.called() == ["mount"])
        return made

    return port


@pytest.mark.parametrize("kind", ["vfat", "exfat"])
def test_a_stick_is_mounted_only_while_the_companion_works_on_it(port, kind):
    usb = port(f"sdzz1 vfat {EFI}", f"sdzz2 {kind} 0x7", "sdzz3 ntfs 0x7")
    outcome = usb.plug("sdzz2", lambda folder: Outcome(f"{folder.name} {usb.called()}"))
    assert (outcome.said, usb.called()) == ("sdzz2 ['mount']", ["mount", "umount"])
    assert f"-t {kind} -o nosuid,nodev,noexec,nosymfollow,noatime," in usb.calls.read_text()


def test_another_file_system_is_never_mounted(port):
    usb = port("sdzz1 ntfs 0x7")
    assert (usb.plug("sdzz1", lambda _: DONE).said, usb.called()) == (wording.UNREADABLE, [])


def test_a_stick_that_goes_before_it_is_unmounted_came_out_too_soon(port):
    usb = port("sdzz1 vfat 0xc")
    assert usb.plug("sdzz1", lambda _: DONE, pulled_out=True).said == wording.PULLED_OUT
    assert [path.name for path in usb.folder.iterdir()] == ["sdzz1.lost"]


@pytest.mark.parametrize(
    ("partitions", "options"),
    [
        (["sdzz1 vfat 0xc", "sdzz2 ext4 0x83"], {"mounted_at": "/"}),
        (["sdzz1 vfat 0xc"], {"in_fstab": True}),
        (["sdzz1 vfat 0xc", "sdzz2 exfat 0x7"], {}),
        ([f"sdzz1 vfat {EFI}", "sdzz2 apfs 7c3457ef"], {}),
    ],
)
def test_the_systems_own_disks_and_lesser_partitions_are_left_alone(port, partitions, options):
    usb = port(*partitions, **options)
    usb.run("offer", "sdzz1")
    usb.run("clear", "sdzz1")
    assert (usb.folder.exists(), usb.called()) == (False, [])
