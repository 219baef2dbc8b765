"""A belief update at turn 10, beside the plain recipe of one full fp32 pass per ordering."""

import argparse
from itertools import permutations
from statistics import median
from time import perf_counter

import torch

from engine import scenario
from engine.advisor import Advisor
from engine.game import Turn
from engine.view import view_of
from models.language.catalog import default_model
from models.language.torch_model import pretrained
from tui.choice import Choice
from tui.extras import Extras
from tui.wiring import Services

TALK = [
    "Hello there! I hope the drive up was all right. What are you short of for this weekend?",
    "Hi! It was fine, thanks. We are hiking all day tomorrow, so I am mostly worried about water.",
    "That makes sense. I have three hungry children with me, so extra food would help us a great deal.",
    "I can see that. We packed plenty to eat, so I could let most of the food go if you help me out.",
    "That is kind of you. How do you feel about the firewood? The nights get quite cold at this height.",
    "I would like some, to boil water and dry our boots, but it is not the first thing on my list.",
    "Then what if I take three food and two firewood, and you take all the water and one firewood?",
    "That is close, but I would be giving up rather a lot. Could I have two of the firewood instead?",
    "I could manage that if you let me have one pack of water for the children in the morning.",
    "I really cannot spare any water, I am afraid. I would sooner give you the second pack of firewood.",
]
RUNS = 5


def plain_recipe(name):
    tokenizer, model = pretrained(name, torch.float32)
    dialogue = "\n".join(f"{'AB'[n % 2]}: {text}" for n, text in enumerate(TALK))
    times = []
    for _ in range(3):
        started = perf_counter()
        for order in permutations(("food", "water", "firewood")):
            text = f"{dialogue}\nB's priorities, from first to last: {', '.join(order)}"
            with torch.inference_mode():
                model(**tokenizer(text, return_tensors="pt"))
        times.append(perf_counter() - started)
    return median(times)


def update(backend, name):
    """Through the worker and the advisor, as in the app: turns 9 and 10 are new to the model."""
    extras = Extras(Services(), Choice(backend, name), stores=False).load()
    assert extras.refines, "this model has no head"
    advisor, times = Advisor(view_of(scenario.load("campsite"), 0), extras.models), []
    for _ in range(RUNS):
        position = advisor.start()
        for number, text in enumerate(TALK):
            started = perf_counter()
            position = advisor.step(position, Turn(by=number % 2, text=text))
        times.append(perf_counter() - started)
    extras.close()
    return median(times)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=default_model("transformers"))
    parser.add_argument("--gguf", help="the same model as a GGUF, to time the llama backend too")
    options = parser.parse_args()
    ours = {"transformers": options.model} | ({"llama": options.gguf} if options.gguf else {})
    seconds = {backend: update(backend, name) for backend, name in ours.items()}
    plain = plain_recipe(options.model)
    print(f"{'plain recipe':<14}{plain * 1000:7.0f} ms")
    for backend, taken in seconds.items():
        print(f"{backend:<14}{taken * 1000:7.0f} ms  {plain / taken:.1f} times faster")


if __name__ == "__main__":
    main()
