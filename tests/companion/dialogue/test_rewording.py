from companion.events import HoldEnded
from drivers import cues

GAME_MASTER = "/hold 4"


def test_no_player_can_hear_find_or_change_a_secret_note(sit):
    table = sit("storynite")
    table("make a note, the mill is shut", f"{GAME_MASTER} make a note, the miller is a ghost")
    assert table("/hold 1 play that back") == "The mill is shut."
    assert "can't find" in table("/hold 1 replace ghost with spy")
    table("/hold 1 change that note to the mill is open")
    assert table(f"{GAME_MASTER} play that back") == "The miller is a ghost."
    assert "ghost" not in table("repeat that")
    table(f"{GAME_MASTER} replace ghost with spy")
    assert table("read the notes") == "The mill is open."
    assert table(f"{GAME_MASTER} read the notes").endswith("Secret: the miller is a spy.")


def test_a_note_that_was_shared_stays_shared_when_it_is_changed(sit):
    table = sit("storynite")
    table(f"{GAME_MASTER} make a note, the miller is a ghost", f"{GAME_MASTER} share that note")
    table(f"{GAME_MASTER} change that note to the miller is a spy")
    assert table("read the notes") == "The miller is a spy."


def test_a_recording_is_said_again_rather_than_spliced(sit):
    table = sit()
    table("/hold 1 make a note")
    table.daemon.handle(HoldEnded(1, speech=cues.chime(), transcript="the mill is shut"))
    table("make a note, it rains")
    assert table("replace shut with open").endswith("say it all again.")
    table("/hold 1 the mill is open")
    assert table("read the notes") == "The mill is open. It rains."


def test_players_who_record_side_by_side_each_put_right_their_own(sit):
    table = sit()
    table("/hold 1 record my character", "/hold 2 record my character")
    table("/hold 1 Walter", "/hold 2 Nadia")
    assert table("/hold 1 play that back") == "Walter."
    table("/hold 1 no, that wasn't my name", "/hold 1 Wendell")
    assert table("tell me about Abel") == "Name: Wendell."
    assert table("tell me about Beth") == "Name: Nadia."
