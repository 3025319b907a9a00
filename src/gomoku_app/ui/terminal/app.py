"""How the app behaves in a terminal: its colours and characters, Ctrl+Z, and crashes."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, ClassVar, cast

from rich import _wrap
from rich.console import Console, RenderableType
from rich.text import Text
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.reactive import var
from textual.screen import Screen

from gomoku_app.config import environment
from gomoku_app.config.preferences import overrides
from gomoku_app.config.settings import Characters, Graphics, Settings
from gomoku_app.text.prose import UNBROKEN
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.answers import ASK_ALL, ASK_SIZE, Abilities, Answer, listen
from gomoku_app.ui.terminal.filters import NoBoldBlack, NoColour, Respell
from gomoku_app.ui.terminal.glyphs import as_ascii, without_ambiguous_width
from gomoku_app.ui.terminal.images import Images, without_images
from gomoku_app.ui.terminal.kitty import Kitty
from gomoku_app.ui.terminal.sixel import Sixel
from gomoku_app.ui.theme import skin_for

_wrap.re_word = UNBROKEN  # Textual wraps with this, and would break Chinese only at spaces.


_ENCODERS: dict[Graphics, type[Kitty | Sixel]] = {Graphics.KITTY: Kitty, Graphics.SIXEL: Sixel}


@dataclass
class _Revealed(CompositorUpdate):
    update: CompositorUpdate
    images: Images | None

    def render_segments(self, console: Console) -> str:
        output = self.update.render_segments(console)
        return self.images.reveal(output) if self.images else without_images(output)


class TerminalApp(App[None]):
    TITLE = "gomoku"
    ALLOW_SELECT = False  # A drag across the board would select it and redraw it all.
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+z", "suspend_process", show=False, priority=True),
    ]

    palette = var(Palette(), init=False)

    def __init__(self) -> None:
        super().__init__()
        self.animation_level = "none"
        self.parting_words: list[str] = []  # Printed once the terminal is restored.
        self.has_lost_work = False
        self._crash_report = ""
        self._abilities = Abilities()
        self._graphics = Graphics.CHARACTERS  # What the player asks for.
        self._has_asked = False
        listen()

    def shut_down(self) -> None:
        """Stop all work and save what is unsaved."""

    def apply_theme(self, settings: Settings) -> None:
        """Take on the language, theme and characters that the settings ask for."""
        overrides.choose_language(settings)
        characters = overrides.characters(settings)
        colours = None if self.no_color else self.console.color_system
        theme, palette = skin_for(settings, characters, colours)
        is_plain = colours is None or characters is Characters.ASCII
        self._graphics = (
            Graphics.CHARACTERS if is_plain else overrides.graphics or settings.graphics
        )
        self._choose_drawing(palette)
        respell = {Characters.ASCII: as_ascii, Characters.WIDE: without_ambiguous_width}
        self._own_filters = [
            *([NoColour()] if self.no_color else []),
            *([NoBoldBlack()] if colours == "standard" else []),
            *([Respell(respell[characters])] if characters in respell else []),
        ]
        self.register_theme(theme)
        if self.is_running:
            self.theme = theme.name
            for widget in self.screen.query("*"):
                widget.refresh()
        else:  # Assigning the theme would have every style sheet read twice at start-up.
            self.set_reactive(App.theme, theme.name)
            self.stylesheet.set_variables(self.get_css_variables())

    def on_compose(self) -> None:
        """The terminal is asked as early as can be, so that it answers before the first frame."""
        self._choose_drawing(self.palette)
        self.app_suspend_signal.subscribe(self, lambda _: self._forget_images(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self._resume_drawing())

    def on_answer(self, answer: Answer) -> None:
        self._abilities = self._abilities.hearing(answer)
        self._choose_drawing(self.palette)

    def on_resize(self) -> None:
        """The font may have changed."""
        if self.palette.images:
            self._send(ASK_SIZE)
            self._choose_drawing(self.palette)
            self.call_after_refresh(self._draw_images_again)

    def on_app_focus(self) -> None:
        """xterm keeps only its last 16 images, and loses the rest when its window is covered."""
        if self._abilities.name.startswith("xterm"):
            self._draw_images_again()

    def on_unmount(self) -> None:
        self._forget_images()

    def _send(self, sequence: str) -> None:
        if self._driver and sequence:
            self._driver.write(sequence)

    def _choose_drawing(self, palette: Palette, afresh: bool = False) -> None:
        """Take on `palette`, in pixels if the player and the terminal allow."""
        is_live = self._driver is not None and not self.is_headless
        if is_live and self._graphics is not Graphics.CHARACTERS and not self._has_asked:
            self._has_asked = True
            self._send(ASK_ALL)
        graphics, character = self._abilities.choose(self._graphics)
        encoder, images = _ENCODERS.get(graphics), self.palette.images
        if afresh or not images or (type(images.encoder), images.character) != (encoder, character):
            self._forget_images()
            images = Images(encoder(), character, self._renew_images) if encoder else None
        spills = is_live and environment.lets_glyphs_spill(self._abilities.name)
        self.palette = replace(
            palette,
            images=images,
            large_glyphs=spills and palette.tallest > 1 and not palette.lettered,
            animated=palette.animated and not self.is_headless,
        )

    def _renew_images(self) -> None:
        self.call_later(lambda: self._choose_drawing(self.palette, afresh=True))

    def _forget_images(self) -> None:
        if self.palette.images:
            self._send(self.palette.images.encoder.forget())

    def _resume_drawing(self) -> None:
        """The terminal dropped its images when the app left the screen."""
        self._forget_images()
        self._draw_images_again()

    def _draw_images_again(self) -> None:
        if self.palette.images and self.screen_stack:
            self.palette.images.redraw()
            self.screen.refresh()

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        """All that Textual draws goes through here."""
        if isinstance(renderable, CompositorUpdate):
            renderable = cast(RenderableType, _Revealed(renderable, self.palette.images))
        super()._display(screen, renderable)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*([] if self.no_color else super().get_line_filters()), *self._own_filters]

    def action_suspend_process(self) -> None:
        # With no shell to return to, as under `ssh -t host gomoku`, nothing could wake it again.
        if hasattr(os, "getsid") and os.getpgrp() != os.getsid(0):
            super().action_suspend_process()

    def crash_report(self, error: BaseException) -> str:
        """What the player reads once the terminal is restored."""
        from gomoku_app.ui.terminal.crash import write_log

        return write_log(error)

    def _handle_exception(self, error: Exception) -> None:
        """Textual's one path for an unexpected error, in a worker too. It has no public hook."""
        if self._exception is None:
            with suppress(Exception):
                self.shut_down()
            self._crash_report = self.crash_report(error)
        super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Instead of a traceback with every local variable in it."""
        if self._crash_report and not self.is_headless:
            self._exit_renderables[:] = [Text(self._crash_report)]
            self._crash_report = ""
        super()._print_error_renderables()

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        """Textual restyles a whole screen on each change of focus; the points have no styles."""
        if isinstance(node, App):
            super().update_styles(node, animate)
        else:
            nodes = node.walk_children(DOMNode, with_self=True)
            styled = [child for child in nodes if not getattr(child, "UNSTYLED", False)]
            self.stylesheet.update_nodes(styled, animate)


def palette_of(node: DOMNode) -> Palette:
    """Like the theme, the palette belongs to the app, and any widget may ask for it."""
    assert isinstance(node.app, TerminalApp)
    return node.app.palette
