"""Train the tagger on every game's wordings: `python -m training`."""

import gc
from itertools import islice

import click
import torch
from tqdm import tqdm

from companion.understanding.tagger import FILE, tagger
from training import material
from training.batches import Course
from training.cues import learn_cues
from training.lessons import lessons
from training.network import Network, go_on_from, save, train


@click.command(help=__doc__)
@click.option("--sentences", default=600_000, help="How many lessons to make.")
@click.option("--passes", default=3, help="How many times to go through them.")
@click.option("--afresh", is_flag=True, help="Start from nothing, and not from today's tagger.")
@click.option("--seed", default=0)
def main(sentences: int, passes: int, afresh: bool, seed: int) -> None:
    torch.manual_seed(seed)
    torch.set_num_threads(1)  # as quick as several at this size, and it repeats exactly
    torch.set_flush_denormal(True)
    gc.disable()  # it would look through the lessons again and again, and find nothing
    made_from = material.digest()
    course = Course(iter(tqdm(islice(lessons(seed), sentences), "Lessons", sentences)))
    cues, network = learn_cues(course, seed), Network(course)
    if not afresh:
        go_on_from(tagger(), network, course)
    steps = train(network, course.batches, passes, seed)
    for step, _ in enumerate(tqdm(steps, "Steps", passes * len(course.batches)), 1):
        if step % len(course.batches) == 0:
            save(network, cues, course, made_from, FILE)


main()
