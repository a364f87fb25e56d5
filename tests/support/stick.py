"""Folders that stand in for sticks, and stories to put on them."""

from companion.stick.files import OUR_FOLDER


def story(title, more=""):
    return (
        f'game = "storynite"\ntitle = "{title}"\nintroduction = "It begins at dawn."\n{more}\n'
        '[[dilemma]]\ntitle = "A well"\nnarration = "The well is dry."\n'
    )


def stick_with(folder, files):
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def shelve(table, folder, *titles):
    return table(
        f"/stick {stick_with(folder, {f'{n}.toml': story(t) for n, t in enumerate(titles)})}"
    )


def written(stick, pattern):
    (path,) = (stick / OUR_FOLDER).glob(pattern)
    return path.read_text("utf-8")
