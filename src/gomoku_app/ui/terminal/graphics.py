"""The part of the app that draws in pixels, where the player and the terminal allow."""

from dataclasses import replace

from textual import events
from textual.geometry import Size
from textual.message import Message
from textual.reactive import var

from gomoku_app.config.settings import Graphics
from gomoku_app.ui.palette import Palette, StoneGlyph
from gomoku_app.ui.terminal.images import Images, without_images
from gomoku_app.ui.terminal.internals import HookedApp
from gomoku_app.ui.terminal.kitty import Kitty
from gomoku_app.ui.terminal.queries import (
    ASK_ALL,
    ASK_EMOJI_WIDTH,
    ASK_SIXEL_COLOURS,
    ASK_SIZE,
    Abilities,
    Reply,
    ReplyParser,
)
from gomoku_app.ui.terminal.sixel import Sixel

_ENCODERS: dict[Graphics, type[Kitty | Sixel]] = {Graphics.KITTY: Kitty, Graphics.SIXEL: Sixel}


class GraphicsApp(HookedApp):
    """An app that asks what the terminal can draw, and keeps that in its `palette`."""

    palette = var(Palette(), init=False)

    def __init__(self) -> None:
        super().__init__()
        self._abilities = Abilities()
        self._graphics = Graphics.CHARACTERS  # What the player asks for.
        self._window: Size | None = None
        self._was_in_background = False
        self._asked: set[str] = set()
        ReplyParser.install()

    def draw_with(self, palette: Palette, graphics: Graphics) -> None:
        """Draw boards with this palette, in the kind of graphics that the player asks for."""
        self._graphics = graphics
        self._choose_drawing(palette)

    def on_compose(self) -> None:
        """Query the terminal as early as possible, so that it replies before the first frame."""
        self._choose_drawing(self.palette)
        self.app_suspend_signal.subscribe(self, lambda _: self._forget_images(), immediate=True)
        self.app_resume_signal.subscribe(self, lambda _: self.action_repaint())

    def intercept(self, message: Message) -> bool:
        """Act on the terminal's replies at once. In the queue they would wait for a first frame."""
        if isinstance(message, Reply):
            self._abilities = self._abilities.updated(message)
            self._choose_drawing(self.palette)
            if message.found["column"]:
                self.action_repaint()  # The query erased a corner of the screen.
        return isinstance(message, Reply)

    def rewrite_frame(self, frame: str) -> str:
        """Put the images into a frame."""
        images = self.palette.images
        return images.reveal(frame) if images else without_images(frame)

    def on_resize(self, event: events.Resize) -> None:
        """Repaint, and ask for the size of a character again, since the font may have changed."""
        is_new_size, self._window = self._window not in (None, event.size), event.size
        if self.palette.images:
            self.write_to_terminal(ASK_SIZE)
            self._choose_drawing(self.palette)
        if is_new_size:
            self.call_after_refresh(self.action_repaint)

    def on_app_blur(self) -> None:
        self._was_in_background = True

    def on_app_focus(self) -> None:
        """Send the images again to xterm, which loses most of them when its window is covered."""
        is_xterm = self._abilities.name.startswith("xterm(")
        if self._was_in_background and self.palette.images and is_xterm:
            self.action_repaint()

    def action_repaint(self) -> None:
        """Draw the whole screen again, whatever the terminal is believed to show."""
        self._forget_images()
        if self.palette.images:
            self.palette.images.redraw()
        if self.screen_stack:
            self.screen.refresh()

    def on_unmount(self) -> None:
        self._forget_images()

    def _choose_drawing(self, palette: Palette, afresh: bool = False) -> None:
        """Set `self.palette` to `palette`, adapted to what is known of the terminal.

        With `afresh`, the images that were sent so far are discarded.
        """
        if not palette.lettered:
            self._ask_once(ASK_ALL)
        graphics, character = self._abilities.choose(self._graphics)
        encoder, images = _ENCODERS.get(graphics), self.palette.images
        if afresh or not images or (type(images.encoder), images.character) != (encoder, character):
            self._forget_images()
            images = Images(encoder(), character, self._renew_images) if encoder else None
        if images and isinstance(images.encoder, Sixel):
            self._ask_once(ASK_SIXEL_COLOURS)
            images.encoder.colours = self._abilities.sixel_colours
        glyph, wedges = self._abilities.stones()
        if palette.lettered or (glyph is StoneGlyph.DISC and palette.tallest == 1):
            glyph = StoneGlyph.DOT
        if glyph is StoneGlyph.EMOJI:
            self._ask_once(ASK_EMOJI_WIDTH)
        self.palette = replace(
            palette,
            images=images,
            stone_glyph=glyph,
            wedges=wedges,
            animated=palette.animated and not self.is_headless,
        )

    def _ask_once(self, query: str) -> None:
        if self.has_terminal and query not in self._asked:
            self._asked.add(query)
            self.write_to_terminal(query)

    def _renew_images(self) -> None:
        self.call_later(lambda: self._choose_drawing(self.palette, afresh=True))

    def _forget_images(self) -> None:
        """Free the images that the terminal keeps for us, and forget the last frame."""
        self.forget_frame()
        if self.palette.images:
            self.write_to_terminal(self.palette.images.encoder.forget())
