"""The Jupyter stepper's widget and its still."""

import base64
import re
import sys

import IPython.display
import ipywidgets
import pytest

from _fastcore.stepper import Frame, Stepper

WIDGET = "application/vnd.jupyter.widget-view+json"


def frame(number):
    svg = f'<svg width="300" height="1000"><text>picture {number}</text></svg>'
    return Frame(f"<b>heading {number}", f"<script>text {number}", svg)


STEPPER = Stepper(frame, last=3, kept=2, seconds=0.5, summary='<"three" steps>')


@pytest.fixture
def displayed(monkeypatch):
    bundles = []
    monkeypatch.setattr(IPython.display, "display", lambda bundle, raw: bundles.append(bundle))
    return bundles


def test_the_buttons_and_the_slider_move_within_the_frames(monkeypatch):
    links = []
    monkeypatch.setattr(ipywidgets, "jslink", lambda *ends: links.append(ends))
    panel, picture = STEPPER.widget().children
    buttons, slider, words, _ = panel.children
    previous, following, play = buttons.children
    assert (play.max, slider.max, play.interval) == (3, 3, 500)
    assert links == [((play, "value"), (slider, "value"))]
    play.playing = True
    shown = []
    for button in (previous, following, following, previous, *[following] * 3):
        button.click()
        shown.append(int(re.search(r"picture (\d)", picture.value)[1]))
    assert shown == [0, 1, 2, 1, 2, 3, 3]
    assert not play.playing
    slider.value = 1
    assert "&lt;b&gt;heading 1" in words.value
    assert "&lt;script&gt;text 1" in words.value
    assert "clamp(135px, min(100%, (100vh - 160px) * 300 / 1000), 300px)" in picture.value


def test_the_still_is_a_whole_picture_with_escaped_words():
    still = STEPPER.still()
    embedded = re.search(r'base64,([^"]+)"', still["text/html"])[1]
    assert base64.b64decode(embedded).decode() == still["image/svg+xml"] == frame(2).svg
    assert "&lt;script&gt;text 2" in still["text/html"]
    assert 'alt="&lt;&quot;three&quot; steps&gt;"' in still["text/html"]


def test_a_live_widget_hides_its_own_still(displayed, monkeypatch):
    widget = STEPPER.widget()
    for kind in type(widget).__mro__:  # as in ipywidgets 7, which Colab has
        if "_repr_mimebundle_" in vars(kind):
            monkeypatch.delattr(kind, "_repr_mimebundle_")
    monkeypatch.setattr(Stepper, "widget", lambda _: widget)
    STEPPER.display()
    live, still = displayed
    assert (live[WIDGET]["model_id"], live["text/plain"]) == (widget.model_id, STEPPER.summary)
    css_class = re.match(r'<div class="(.+?)"', still["text/html"])[1]
    assert f".{css_class} {{display: none}}" in widget.children[0].children[-1].value


def test_without_the_extra_the_still_says_how_to_get_it(displayed, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    STEPPER.display()
    (still,) = displayed
    assert "pip install ipywidgets" in still["text/html"]
