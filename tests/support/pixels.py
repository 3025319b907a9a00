"""A terminal of our own that turns Kitty and Sixel graphics back into a picture."""

import re
from base64 import b64decode
from io import BytesIO
from itertools import product

from PIL import Image
from rich.cells import cell_len

from tests.support.terminal import Terminal

ANSWERS = {
    "sixel": "\x1b[6;{height};{width}t\x1b[?62;4;22c",
    "kitty": "\x1bP>|kitty(0.41.1)\x1b\\\x1b[6;{height};{width}t\x1b[?62;c",
}
TEXT = (255, 0, 255)  # The colour of every cell that holds text.

_COMMAND = re.compile(
    r"\x1bP[\d;]*q(?P<sixel>[^\x1b]*)\x1b\\|\x1b_G(?P<kitty>[^\x1b]*)\x1b\\"
    r"|\x1b\[(?P<numbers>[\d;]*)(?P<letter>[HCXm])|(?P<other>\x1b\[[^a-zA-Z]*[a-zA-Z]|\x1b[78])"
    r"|\U0010eeee\u0305(?P<column>.)|(?P<text>[^\x1b\U0010eeee\r\n]+)"
)
# The first of the protocol's marks for numbers.
_MARKS = "\u0305\u030d\u030e\u0310\u0312\u033d\u033e\u033f\u0346\u034a\u034b\u034c"


def decode_sixel(data):
    width, height = map(int, re.match(r'"1;1;(\d+);(\d+)', data).groups())
    image, colours, x, y = Image.new("RGB", (width, height), TEXT), {}, 0, 0
    pixels = image.load()
    for register, rgb, count, sign in re.findall(
        r"#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?([$?-~-])", data
    ):
        if rgb:
            colours[register] = tuple(round(int(part) * 2.55) for part in rgb.split(";"))
            assert int(register) < 256
        elif register:
            colour = colours[register]
        elif sign in "$-":
            x, y = 0, y + 6 * (sign == "-")
        else:
            rows = [y + bit for bit in range(6) if (ord(sign) - 63) >> bit & 1]
            left, x = x, x + int(count or 1)
            for place in product(range(left, x), rows):
                pixels[place] = colour
    return image


def decode(output, size, character):
    """The screen after `output`, and the images that the terminal still keeps."""
    width, height = character
    screen = Image.new("RGB", (size[0] * width, size[1] * height), TEXT)
    images, data, x, y, colour = {}, "", 0, 0, 0

    def blank(cells):
        screen.paste(TEXT, (x * width, y * height, (x + cells) * width, (y + 1) * height))

    for found in _COMMAND.finditer(output.decode(errors="replace")):
        numbers = [int(number or 0) for number in (found["numbers"] or "").split(";")]
        if found["sixel"]:
            assert y < size[1] - 1, "A real terminal would scroll."
            screen.paste(decode_sixel(found["sixel"]), (x * width, y * height))
        elif found["kitty"]:
            head, _, chunk = found["kitty"].partition(";")
            keys = dict(pair.split("=") for pair in head.split(","))
            assert keys["q"] == "2" and len(chunk) <= 4096
            if "i" in keys:
                number, data = int(keys["i"]), ""
            data += chunk
            if keys.get("a") == "d":
                images.pop(number, None)
            elif keys["m"] == "0":
                images[number] = Image.open(BytesIO(b64decode(data)))
        elif found["column"]:
            left = _MARKS.index(found["column"]) * width
            screen.paste(
                images[colour].crop((left, 0, left + width, height)), (x * width, y * height)
            )
            x += 1
        elif found["text"]:
            blank(cell_len(found["text"]))
            x += cell_len(found["text"])
        elif found["letter"] == "H":
            y, x = numbers[0] - 1, numbers[-1] - 1
        elif found["letter"] == "C":
            x += numbers[0]
        elif found["letter"] == "X":
            blank(numbers[0])
        elif found["letter"] == "m" and numbers[:2] == [38, 2]:
            colour = int.from_bytes(bytes(numbers[2:5]))
        elif found["other"] == "\x1b[?1049h":
            screen.paste(TEXT, (0, 0, *screen.size))
            images.clear()
    return screen, images


class PixelTerminal(Terminal):
    """It answers as a terminal with `graphics` would, or not at all if that is None."""

    def __init__(self, graphics, *arguments, character=(10, 20), **options):
        self.graphics, self.character, self._answered = graphics, character, 0
        super().__init__(*arguments, **options)
        self._stream.feed = lambda _: self._answer()  # pyte would print the graphics as text.

    def _answer(self):
        asked = self.output.count(b"\x1b[16t")
        if self.graphics and asked > self._answered:
            self._answered = asked
            self.send(
                ANSWERS[self.graphics].format(width=self.character[0], height=self.character[1])
            )

    @property
    def text(self):
        return "".join(
            found["text"] or "" for found in _COMMAND.finditer(self.output.decode(errors="replace"))
        )

    def press(self, keys, word):
        """Returns what is drawn for the keys, once `word` is among it."""
        before = len(self.output)
        self.send(keys)
        self.until(lambda: word.encode() in self.output[before:])
        while self.read(0.1):
            pass
        return self.output[before:]

    def picture(self):
        return decode(self.output, (self.screen.columns, self.screen.lines), self.character)[0]
