"""The speech model, loaded when it is first needed."""

from functools import cached_property

from companion.hearing.ear import Ear
from companion.problem import Problem
from companion.runtime.downloads import downloads_folder, model_folder
from companion.runtime.name_finder import NameFinder
from companion.settings import Settings
from drivers.device import DeviceError
from drivers.recogniser import Recogniser, VoskRecogniser


class Model:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def new_ear(self, *, live: bool = False) -> Ear:
        return Ear(self._loaded(), self._settings.sensitivity, live=live)

    def new_name_finder(self) -> NameFinder:
        return NameFinder(self._loaded())

    def knows(self, word: str) -> bool:
        """With no model every word is typed, and so as good as any other."""
        return isinstance(self._recogniser, DeviceError) or self._recogniser.knows(word)

    def _loaded(self) -> Recogniser:
        if isinstance(self._recogniser, DeviceError):
            raise Problem(str(self._recogniser))
        return self._recogniser

    @cached_property
    def _recogniser(self) -> Recogniser | DeviceError:
        try:
            return VoskRecogniser(model_folder(self._settings), downloads_folder() / "proven")
        except DeviceError as error:
            return error
