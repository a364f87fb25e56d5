"""The speech model, loaded when it is first needed."""

from functools import cached_property

from companion.hearing.ear import Ear
from companion.problem import Problem
from companion.runtime.downloads import downloads_folder, model_folder
from companion.settings import Settings
from drivers.device import DeviceError
from drivers.recogniser import Recogniser, VoskRecogniser


class Model:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings

    def new_ear(self) -> Ear:
        if isinstance(self._recogniser, DeviceError):
            raise Problem(str(self._recogniser))
        return Ear(self._recogniser, self._settings.sensitivity)

    def knows(self, word: str) -> bool:
        """With no model every word is typed, and so as good as any other."""
        return isinstance(self._recogniser, DeviceError) or self._recogniser.knows(word)

    @cached_property
    def _recogniser(self) -> Recogniser | DeviceError:
        try:
            return VoskRecogniser(model_folder(self._settings), downloads_folder() / "proven")
        except DeviceError as error:
            return error
