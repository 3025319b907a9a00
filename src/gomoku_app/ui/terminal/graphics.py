"""The part of the app that draws in pixels, where the player and the terminal allow."""

from dataclasses import dataclass, replace
from typing import Any, cast

from rich.console import Console, RenderableType
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.message import Message
from textual.reactive import var
from textual.screen import Screen

from gomoku_app.config import environment
from gomoku_app.config.settings import Graphics
from gomoku_app.ui.palette import Palette
from gomoku_app.ui.terminal.answers import ASK_ALL, ASK_SIZE, Abilities, Answer, listen
from gomoku_app.ui.terminal.images import Images, without_images
from gomoku_app.ui.terminal.kitty import Kitty
from gomoku_app.ui.terminal.sixel import Sixel

_ENCODERS: dict[Graphics, type[Kitty | Sixel]] = {Graphics.KITTY: Kitty, Graphics.SIXEL: Sixel}


@dataclass
class _Revealed(CompositorUpdate):
    update: CompositorUpdate
    images: Images | None

    def render_segments(self, console: Console) -> str:
        output = self.update.render_segments(console)
        return self.images.reveal(output) if self.images else without_images(output)


class GraphicsApp(App[None]):
    palette = var(Palette(), init=False)

    def __init__(self) -> None:
        super().__init__()
        self._abilities = Abilities()
        self._graphics = Graphics.CHARACTERS  # What the player asks for.
        self._has_asked = False
        listen()

    def draw_with(self, palette: Palette, graphics: Graphics) -> None:
        self._graphics = graphics
        self._choose_drawing(palette)

    def on_compose(self) -> None:
        """The terminal is asked as early as can be, so that it answers before the first frame."""
        self._choose_drawing(self.palette)
        self.app_suspend_signal.subscribe(self, lambda _: self._forget_images(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self._resume_drawing())

    async def _post_message(self, message: Message) -> bool:
        """An answer skips the queue, where it would wait for a first frame in characters."""
        if not isinstance(message, Answer):
            return await super()._post_message(message)
        self._abilities = self._abilities.hearing(message)
        with self._context():
            self._choose_drawing(self.palette)
        return True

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
