"""The one thread that owns the game: it hands each event on the queue to the dispatcher."""

import logging
import queue
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from random import Random, SystemRandom
from typing import Any, Protocol

from companion import events
from companion.dialogue import breaks
from companion.dialogue.box import Box, Senses
from companion.dialogue.controls import CONTROLS
from companion.dialogue.conversation import Mode
from companion.dialogue.dispatcher import Dispatcher
from companion.dialogue.errands import Errand
from companion.dialogue.reply import Reply, fault
from companion.dialogue.soundalikes import Knows
from companion.game_api.game import Game
from companion.game_api.seats import Table
from companion.hearing.listener import TOO_SLOW
from companion.phrases.focus import Focus
from companion.runtime import gestures
from companion.runtime.announcer import Announcer
from companion.runtime.device_news import DeviceNews
from companion.runtime.downloads import transcriber_folder
from companion.runtime.earpiece import Earpiece
from companion.runtime.interruptions import Interruptions, silences
from companion.runtime.name_finder import NameFinder
from companion.runtime.packer import Packer
from companion.runtime.printer import Printer
from companion.runtime.rig import Rig
from companion.runtime.scribe import Scribe
from companion.runtime.speaker_search import SpeakerSearch
from companion.runtime.speech import Speech
from companion.settings import Settings
from companion.store import Store
from drivers import cues
from drivers.dice_formats import GARBLED, Faces
from drivers.speaker import Played
from drivers.transcriber import MoonshineTranscriber

log = logging.getLogger(__name__)

WENT_WRONG = "Something went wrong in me. Your game is as it was."
TIME_IS_UP = "Time is up."
UNREADABLE = "I couldn't read those dice."
FELL_BEHIND = "fell-behind"  # an empty file in the data folder, for the doctor to find


class Ears(Protocol):
    def attend(self, focus: Focus) -> None: ...
    def deafen(self) -> None: ...
    def undeafen(self) -> None: ...
    def played(self, played: Played) -> None: ...
    def begin_hold(self, button: int, seconds_ago: float) -> None: ...
    def end_hold(self, button: int) -> None: ...


class NoEars:
    """For a box with no recogniser running. Every hold is a silent one."""

    def __init__(self, post: Callable[[events.Event], None]) -> None:
        self._post = post

    def attend(self, focus: Focus) -> None: ...
    def deafen(self) -> None: ...
    def undeafen(self) -> None: ...
    def played(self, played: Played) -> None: ...
    def begin_hold(self, button: int, seconds_ago: float) -> None: ...

    def end_hold(self, button: int) -> None:
        self._post(events.HoldEnded(button))


class Daemon:
    """Make one, fit its rig and its ears, then power it on."""

    dispatcher: Dispatcher
    announcer: Announcer
    earpiece: Earpiece

    def __init__(self, settings: Settings, printer: Printer, clock: Callable[[], float]) -> None:
        self.settings, self.printer, self.clock = settings, printer, clock
        self.events: queue.SimpleQueue[events.Event] = queue.SimpleQueue()
        self.rig = Rig(settings, self.post, clock)
        if settings.echo_cancelling:
            self.rig.on_played = lambda played: self.ears.played(played)
        self.ears: Ears = NoEars(self.post)
        self.faults: dict[str, str | None] = {}
        self.gestures = gestures.Gestures(settings.buttons.stillness, settings.buttons.hold)
        self.store = Store.open(settings.data_dir, lambda news: self.post(events.Trouble(news)))
        self.scribe = Scribe(MoonshineTranscriber(transcriber_folder(settings)), self.store.clips)
        self.packer = Packer(self.store.clips)
        self.name_finder: NameFinder | None = None  # fitted with the ears
        self._cut_short: set[int] = set()  # buttons, until their holds have been heard
        self._focus: Focus | None = None
        self._interruptions: Interruptions | None = None
        self._reading_for: Errand | None = None
        self._fell_behind = False

    @property
    def box(self) -> Box:
        return self.dispatcher.box

    @property
    def has_more_to_say(self) -> bool:
        return self.announcer.busy or self.earpiece.announcer.busy

    def post(self, event: events.Event) -> None:
        """From any thread."""
        spoken = event if isinstance(event, events.Heard | events.NotUnderstood) else None
        if not spoken or not self._interruptions or self._interruptions.admits(spoken):
            self.events.put(event)

    def power_on(
        self, game: Game[Any] | None, table: Table | None, seed: int | None, knows: Knows
    ) -> None:
        random = SystemRandom() if seed is None else Random(seed)
        senses = Senses(knows, lambda: self.faults, lambda: self.rig.speaker.outputs)
        box = Box(self.store, self.settings, senses, random, CONTROLS)
        self.dispatcher = Dispatcher(box, self._say)
        self.announcer = Announcer(
            self.rig.voice,
            self.rig.speaker,
            on_speaking=lambda speaking: (self.ears.deafen if speaking else self.ears.undeafen)(),
            on_voice=self._voice_changed,
        )
        self._speech = Speech(box, self.announcer, self.printer)
        self.earpiece = Earpiece(box, self.rig, self.announcer, self.printer)
        self._devices = DeviceNews(box, self._speech, self.faults)
        self._interruptions = Interruptions(self.announcer)
        self._search = SpeakerSearch(box, self.rig, self.announcer, self._speech)
        self.rig.rest(breaks.is_saved(self.store))  # before the microphone is first opened
        self.rig.check()
        self.announcer.say([cues.start_tone()], None, box.preferences)
        self._take_early_news()
        for greeting in box.power_on(game, table):
            self.dispatcher.reply(greeting)
        self.tick()

    def close(self) -> None:
        if hasattr(self, "earpiece"):
            self.announcer.close()
            self.earpiece.announcer.close()
        self.rig.close()
        self.scribe.close()
        self.packer.close()
        if not self._fell_behind and not isinstance(self.ears, NoEars):
            with suppress(OSError):
                (self.settings.data_dir / FELL_BEHIND).unlink()
        self.store.close()

    def handle(self, event: events.Event) -> None:
        with self.surviving():
            if silences(event):
                self._forget_waiting()
                self.announcer.hush()
                self.earpiece.announcer.hush()
            if isinstance(event, events.DeviceChanged | events.Trouble):
                self._search.make_way()
            elif isinstance(event, events.Hearing | events.Reading) and self._search.takes(event):
                return
            match event:
                case events.Heard():
                    self.dispatcher.heard(event)
                case events.Woken() if self.box.mode is not Mode.BREAK:
                    self.box.conversation.wake()
                    self.rig.speaker.cue(cues.chime().at_volume(self.rig.volume))
                    self.printer.notice("listening")
                case events.NotUnderstood():
                    self.dispatcher.not_understood(event)
                case events.HoldEnded():
                    self.dispatcher.hold_ended(event)
                    if event.button in self._cut_short:
                        self._cut_short.remove(event.button)
                        self.dispatcher.cut_short(event)
                case events.ButtonChanged(button, down, at):
                    self._follow(self.gestures.edge(button, down, at))
                case events.Reading(faces):
                    self._take_reading(faces)
                case events.DeviceChanged(device, trouble):
                    self._devices.changed(device, trouble, self.clock())
                case events.DeviceRemoved(device):
                    self._devices.removed(device)
                case events.Trouble(news):
                    log.warning("%s", news)
                    self._speech.news(fault(news))
                    if event is TOO_SLOW:
                        self._note_falling_behind()

    def tick(self) -> None:
        """Let time pass, and bring the devices into line with the game."""
        now = self.clock()
        with self.surviving():
            # Edges still on the queue may be old, and would make a tap look like a hold.
            if self.events.empty():
                self._follow(self.gestures.tick(now))
            if self._interruptions and (waited := self._interruptions.next_due()):
                self.handle(waited)
            self._devices.tick(now)
            if finder := self.name_finder:
                finder.tend(self.box.current)
            self.scribe.tend(now, may_start=not (finder and finder.busy))  # each takes much memory
            if not self.scribe.busy:
                self.packer.tend(now)
            self.dispatcher.take_transcribed_lists()
            self._speech.drop_stale_prompts()
            self._search.tick(now, bool(self.gestures.active))
            self.earpiece.follow()
            self.earpiece.tick(self.gestures.active)
            pressing = bool(self.gestures.active) and self.box.mode is not Mode.BREAK
            self.announcer.pause(pressing or self.rig.moving)
            self.box.conversation.tick(now, self.has_more_to_say or bool(self.gestures.active))
            if self.box.timer_has_ended():
                self._search.make_way()
                self._speech.news(fault(TIME_IS_UP))
            self.rig.rest(self.box.mode is Mode.BREAK)
            self.rig.volume = self.box.preferences.volume
            if (focus := self.dispatcher.attention.focus()) != self._focus:
                self._focus = focus
                self.ears.attend(focus)

    def complain(self, sentence: str) -> None:
        self._search.make_way()
        self._speech.news(Reply(sentence))

    @contextmanager
    def surviving(self) -> Iterator[None]:
        """A fault of ours in one command must not end the evening."""
        try:
            yield
        except Exception as error:
            # Without the error's message, which might quote the table.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s while handling an event:\n%s", type(error).__name__, where)
            self._speech.news(fault(WENT_WRONG))

    def _follow(self, found: list[gestures.Gesture]) -> None:
        for gesture in found:
            if isinstance(gesture, gestures.Tapped | gestures.Held) and self._search.takes(gesture):
                self.dispatcher.abandon(gesture.button)
                continue
            match gesture:
                case gestures.Began(button):
                    if self.box.mode is not Mode.BREAK:
                        self._forget_waiting()
                        self.announcer.pause(True)
                        self.announcer.interrupt(button)
                        self.earpiece.pressed(button)
                    self.dispatcher.began(button, self.announcer.unasked)
                case gestures.Tapped(button, taps):
                    self.dispatcher.tapped(button, taps)
                case gestures.Held(button, since):
                    self.ears.begin_hold(button, self.clock() - since)
                    self.dispatcher.abandon(button)
                case gestures.LetGo(button, cut_short):
                    if cut_short:
                        self._cut_short.add(button)
                    self.ears.end_hold(button)
                case gestures.Stuck(button):
                    self.dispatcher.stuck(button)

    def _take_early_news(self) -> None:
        """Report what is missing before the greeting, which depends on it."""
        waiting = [self.events.get() for _ in range(self.events.qsize())]
        # The buttons come first, as they are the remedy for a box that cannot hear.
        for event in sorted(waiting, key=lambda event: getattr(event, "device", "") != "buttons"):
            if isinstance(event, events.DeviceChanged | events.Trouble):
                self.handle(event)
            elif isinstance(event, events.ButtonChanged) and event.down:
                self.gestures.found_down(event.button, event.at)
            else:
                self.post(event)

    def _voice_changed(self, trouble: str | None) -> None:
        if "voice" not in self.faults or bool(trouble) != bool(self.faults["voice"]):
            self.post(events.DeviceChanged("voice", trouble))

    def _forget_waiting(self) -> None:
        if self._interruptions:
            self._interruptions.forget()

    def _note_falling_behind(self) -> None:
        self._fell_behind = True
        with suppress(OSError):
            (self.settings.data_dir / FELL_BEHIND).touch()

    def _take_reading(self, faces: Faces) -> None:
        wanted = self.box.conversation.wanted
        self._reading_for = wanted.errand if wanted else None
        try:
            if faces != GARBLED:
                self.dispatcher.take_faces(faces)
            elif wanted and self.box.mode is Mode.PLAYING:
                again = self.box.runner.want(replace(wanted, faces=()))
                self.dispatcher.reply(Reply(UNREADABLE).followed_by(again))
        finally:
            self._reading_for = None

    def _say(self, reply: Reply) -> None:
        self._search.make_way()
        self.earpiece.follow()
        if reply.text:
            self._say_aloud(reply)
        self.earpiece.say(reply)

    def _say_aloud(self, reply: Reply) -> None:
        wanted = self.box.conversation.wanted
        if wanted and wanted.errand is self._reading_for:  # the reading left that throw unfinished
            self._speech.prompt(reply)
        else:
            self._speech.reply(reply)
