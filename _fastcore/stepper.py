"""Stepping through pictures in Jupyter: previous, next, play and a slider.

The controls and the words stand beside the picture, and the picture shrinks to fit the browser's
window, so that a small screen shows them all at once.

A widget lives only as long as its kernel, and JupyterLab does not fall back on another form of the
same output. So a second output holds a *still*: one frame as plain HTML, which a saved notebook
keeps. A style sheet inside the widget hides the still for as long as the widget is there.
"""

import base64
import dataclasses
import html
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from _fastcore.extras import MissingExtra, require

_JUPYTER_HEIGHT = 160  # pixels of the window that menus, toolbars and margins take
_LEAST_SCALE = 0.45  # a picture that would have to shrink further is scrolled, to stay legible
_WIDGET_TYPE = "application/vnd.jupyter.widget-view+json"
_PANEL_WIDTH = "360px"
_BUTTON_WIDTH = "96px"
_HOW_TO_STEP = "The controls need a running kernel: run this cell to go through the steps."


class Frame(NamedTuple):
    """What one position of the slider shows."""

    heading: str
    text: str
    svg: str
    """A document with a `width` and a `height`, in that order and in pixels, and a `viewBox`."""


@dataclasses.dataclass(frozen=True)
class Stepper:
    """Frames from 0 to `last`. Each is drawn when the slider gets there."""

    frame: Callable[[int], Frame]
    last: int
    kept: int
    """The number of the still's frame."""
    seconds: float
    """For which each frame is played."""
    summary: str
    """What is shown where pictures cannot be."""

    def display(self) -> None:
        """Show the widget and the still, or without ipywidgets the still and how to get more."""
        from IPython.display import display

        try:
            widget = self.widget()
        except MissingExtra as missing:
            display(self.still(note=str(missing)), raw=True)
            return
        display({_WIDGET_TYPE: widget.get_view_spec(), "text/plain": self.summary}, raw=True)
        display(self.still(_HOW_TO_STEP, css_class=_still_class(widget)), raw=True)

    def still(self, note: str = "", css_class: str = "") -> dict[str, str]:
        """The kept frame, by MIME type. In an `img`, it shows even in an untrusted notebook."""
        frame = self.frame(self.kept)
        source = f"data:image/svg+xml;base64,{base64.b64encode(frame.svg.encode()).decode()}"
        picture = f'<img src="{source}" alt="{html.escape(self.summary)}" style="{_fitted(frame)}">'
        words = f"{_words(frame)}<p><i>{html.escape(note)}</i></p>"
        return {
            "text/html": f'<div class="{css_class}">{words}{picture}</div>',
            "image/svg+xml": frame.svg,
            "text/plain": self.summary,
        }

    def widget(self) -> Any:
        """The controls, the words and the picture."""
        widgets = require("ipywidgets", "Going through the steps")
        position = widgets.IntSlider(max=self.last, layout={"width": "auto"})
        words = widgets.HTML()
        picture = widgets.HTML()

        def show(_change: object = None) -> None:
            frame = self.frame(position.value)
            words.value = _words(frame)
            picture.layout.flex = f"1 1 {_least_width(frame)}"  # or else it goes below the panel
            picture.value = frame.svg.replace("<svg ", f'<svg style="{_fitted(frame)}" ', 1)

        position.observe(show, "value")
        show()
        style_sheet = widgets.HTML(layout={"display": "none"})
        panel = widgets.VBox(
            [self._buttons(widgets, position), position, words, style_sheet],
            layout={"flex": f"0 0 {_PANEL_WIDTH}"},
        )
        whole = widgets.HBox([panel, picture], layout={"flex_flow": "row wrap"})
        style_sheet.value = f"<style>.{_still_class(whole)} {{display: none}}</style>"
        return whole

    def _buttons(self, widgets: Any, position: Any) -> Any:
        """Previous, next and play, which all move the slider."""
        play = widgets.Play(max=self.last, interval=round(1000 * self.seconds), show_repeat=False)
        widgets.jslink((play, "value"), (position, "value"))

        def button(description: str, icon: str, frames: int) -> Any:
            def move(_button: object) -> None:
                play.playing = False
                position.value += frames  # the slider keeps to its range

            made = widgets.Button(description=description, icon=icon)
            made.layout.width = _BUTTON_WIDTH
            made.on_click(move)
            return made

        previous = button("Previous", "chevron-left", -1)
        following = button("Next", "chevron-right", 1)
        return widgets.HBox([previous, following, play])


def _still_class(widget: Any) -> str:
    return f"still-{widget.model_id}"


def _words(frame: Frame) -> str:
    heading = html.escape(frame.heading)
    return f'<div style="line-height: 1.5"><b>{heading}</b><br>{html.escape(frame.text)}</div>'


def _size(frame: Frame) -> tuple[int, int]:
    width, height = re.findall(r'<svg [^>]*width="(\d+)" height="(\d+)"', frame.svg)[0]
    return int(width), int(height)


def _least_width(frame: Frame) -> str:
    width, _ = _size(frame)
    return f"{round(_LEAST_SCALE * width)}px"


def _fitted(frame: Frame) -> str:
    """The style that shrinks a frame's picture to the window's height and to the width at hand."""
    width, height = _size(frame)
    by_height = f"(100vh - {_JUPYTER_HEIGHT}px) * {width} / {height}"
    fitting = f"clamp({_least_width(frame)}, min(100%, {by_height}), {width}px)"
    return f"display: block; width: {fitting}; height: auto"
