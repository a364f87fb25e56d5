"""The game master's earpiece: a second voice, which the table and the microphone do not hear."""

from companion.dialogue.box import Box
from companion.dialogue.controls.earpiece import output_on_trial
from companion.dialogue.reply import Reply
from companion.runtime import kept_output
from companion.runtime.announcer import Announcer
from companion.runtime.printer import Printer
from companion.runtime.rig import Rig
from companion.runtime.speech import Speech

TRIAL_WORDS = "This should be the earpiece. If the whole table can hear it, the answer is no."


class Earpiece:
    def __init__(self, box: Box, rig: Rig, aloud: Announcer, printer: Printer) -> None:
        self._box, self._rig, self._aloud = box, rig, aloud
        self.announcer = Announcer(rig.voice, rig.earpiece, lambda _: None, lambda _: None)
        self._speech = Speech(box, self.announcer, printer, private=True)
        self._kept = box.situation.earpiece = kept_output.earpiece(rig.settings)
        self._output = ""
        self._move(self._kept)

    def follow(self) -> None:
        """Bring the devices into line with the output that is chosen, or is being asked about."""
        if (chosen := self._box.situation.earpiece) != self._kept:
            self._kept = chosen
            kept_output.remember(self._rig.settings.data_dir, chosen, "earpiece")
        self._move(chosen or self._on_trial)

    def say(self, reply: Reply) -> None:
        """Its part of a reply. With the earpiece unplugged, that is said nowhere."""
        self.announcer.pause(True)  # until the next tick, as the speaker goes first
        if reply.prompt and self._on_trial:
            self._speech.news(Reply(TRIAL_WORDS))
        elif reply.secret and self._box.situation.earpiece and self._box.situation.earpiece_works:
            self._speech.news(Reply(reply.secret))

    def pressed(self, button: int) -> None:
        if self._box.view.is_game_master(button):
            self.announcer.interrupt(button)

    def tick(self, buttons_in_use: set[int]) -> None:
        """Nobody can follow two voices, so it waits for the speaker, and for its own wearer."""
        is_talking = self._box.journal.table.game_masters_button in buttons_in_use
        self.announcer.pause(self._aloud.busy or self._rig.moving or is_talking)

    @property
    def _on_trial(self) -> str:
        asking = self._box.conversation.asking
        return output_on_trial(asking.question) if asking else ""

    def _move(self, output: str) -> None:
        if output != self._output:
            self._output = output
            self.announcer.interrupt(None)  # what was meant for one output must not reach another
            self._aloud.pause(True)  # or what is said while the speaker is closed would be lost
            self._rig.use_earpiece(output)
