"""Clips in a store that has no game."""


def keep(store, sound):
    clip = store.clips.hold(sound)
    store.clips.keep([clip])
    return clip
