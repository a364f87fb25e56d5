"""What happens when players press and speak at the same time."""

import pytest

from companion import events
from companion.command import command


@pytest.fixture
def table(sit):
    table = sit()
    table("skip introductions", "next scene")
    table(*(f"set {name} to five story dice" for name in ("Abel", "Beth", "Carl")))
    return table


def overhear(table, name, sure=True, **slots):
    """As from the ear, and without letting any time pass."""
    table.daemon.handle(events.Heard("those words", command(name, **slots), sure))


def test_each_press_clicks_at_once(table):
    clicks = table.daemon.rig.speaker.cued
    clicks.clear()
    table.console.edge(1, down=True)
    assert len(clicks) == 1


def test_eight_players_spend_together(sit):
    names = ["Abel", "Beth", "Carl", "Diana", "Emma", "Frank", "Grace", "Henry"]
    table = sit(players=",".join(names))
    table("skip introductions", "next scene", *(f"set {name} to 9 story dice" for name in names))
    for tap in range(8):
        for down in (True, False):
            for button in range(tap + 1, 9):
                table.console.edge(button, down)
            table.wait(0.1)
    table.wait(1)
    assert table.each("story_dice") == [8, 7, 6, 5, 4, 3, 2, 1]
    assert table.said().count(" spends ") == 8


def test_a_roll_waits_for_taps_that_have_begun(table):
    table("new challenge, two against two")
    table.press(2)
    overhear(table, "roll")
    assert table.status["last_roll"] is None
    table.wait(0.2)
    table.press(2)
    table.wait(1)
    assert list(map(len, table.status["last_roll"]["sides"])) == [2, 3]


def test_a_run_keeps_the_meaning_of_its_first_tap(table):
    table.press(2)
    overhear(table, "new_challenge", first=1, second=1)
    table.wait(0.2)
    table.press(2)
    table.wait(1)
    assert (table.each("story_dice"), table.status["challenge"]["dice"]) == ([5, 3, 5], [1, 1])


def test_a_tap_just_after_a_roll_is_too_late_and_no_spend(table):
    table("new challenge, two against two")
    overhear(table, "roll")
    table.press(2)
    table.wait(1)
    assert "Too late, Beth" in table.said()
    assert table.each("story_dice") == [5, 5, 5]


def test_a_question_for_one_player_leaves_the_others_taps_alone(table):
    assert table("Beth spends on a relationship", "/tap 3 2").startswith("Carl spends two")
    assert "between main characters" in table("/tap 2 3")


def test_another_action_drops_a_question(table):
    table("new challenge", "Beth spends one", "four")
    assert table.status["challenge"] is None


def test_a_press_cuts_off_a_reply_but_not_another_players_read_back(table):
    spoken = table.daemon.rig.voice.said
    spoken.clear()
    overhear(table, "teach_me")
    overhear(table, "spend", dice=1, player=table.journal.table.player_at(3))
    table("/tap 2")
    assert [text for text in spoken if "spends" in text or "storyteller" in text] == [
        "Carl spends one, four left.",
        "Beth spends one, four left.",
    ]


@pytest.mark.parametrize(("answer", "dice"), [("yes", 4), ("no", 5), ("/wait 30", 5)])
def test_an_unsure_command_is_asked_about(table, answer, dice):
    overhear(table, "buy", sure=False, purchase="fact", player=table.journal.table.player_at(2))
    assert (table.said(), table.each("story_dice")[1]) == ("Did you say: those words?", 5)
    table(answer)
    assert table.each("story_dice")[1] == dice


def test_a_bare_yes_never_shuts_it_down(table):
    table("shut down")
    overhear(table, "answer", yes_or_no=True)
    assert table.said() == ""
    assert table("companion, yes").endswith("Good night.")


def test_in_a_time_out_talk_is_ignored_until_a_hold(table):
    before = table.game
    table("time out")
    overhear(table, "next_scene")
    assert (table.said(), table.game) == ("", before)
    assert table("/hold 2") == "Carrying on."


def test_in_a_break_the_microphone_is_closed_and_taps_do_nothing(table):
    microphone, before = table.daemon.rig.devices["microphone"], table.game
    assert table("take a break", "/tap 2") == ""
    assert (microphone.working, table.game) == (False, before)
    table("/hold 2")
    assert microphone.working


def test_only_the_newcomer_answers_whether_they_are_joining(table):
    assert table("/tap 5", "/tap 2").startswith("Beth spends one")
    assert table("/tap 5").startswith("White joins")


def test_louder_and_what_can_i_say_leave_the_question_open(table):
    question = table("new challenge")
    assert table("louder", "repeat that") == question
    assert question in table("what can I say")
    assert table("four against three").startswith("Four against three.")
