"""Some of a note's words, which stay in its clip."""

from companion.game_api.free_text import Clip, clips_in, part_of, standing_for, written_out

NOTE = str(Clip("one", "some words"))


def words_for(clip):
    return "the pier with the trait lonely"


def test_a_part_is_written_out_alone():
    assert written_out(f"at {part_of(NOTE, 0, 8)}", words_for) == "at the pier"


def test_a_part_can_be_cut_again_and_given_a_stand_in():
    part = standing_for(part_of(part_of(NOTE, 9, 30), 15, 21), "a trait")
    assert written_out(f"it is {part}", words_for) == "it is lonely"
    assert [(clip.id, clip.stand_in) for clip in clips_in(part)] == [("one", "a trait")]


def test_words_that_are_in_no_clip_are_simply_cut():
    assert part_of("the pier", 4, 8) == "pier"
