"""Visitors who play, drop out and come back, over real connections."""

import asyncio
import re
from contextlib import closing

from gomoku_app.library.library import Library
from tests.support.hosting import DOWN, QUIT, Door, home_of, serving, sit_down, until, with_settings

SMALL = 'size = "9x11"\n'


def games_of(home, name):
    with closing(Library(home_of(home, name) / "games.db")) as library:
        return [(e.black, e.white, e.moves, e.winner, e.you) for e in library.entries()]


async def test_a_whole_game_with_a_watcher_and_a_player_who_drops_out(hosting, home):
    with_settings(home, "alice", SMALL)
    door = await hosting()
    alice, bob, carol = [await door.enter(name) for name in ("alice", "bob", "carol")]
    await sit_down(alice, bob)
    await carol.to_lobby()
    await carol.see("Watch alice v bob")
    await carol.press(DOWN + "\r", "Black to play")

    for column in "abcd":
        await alice.press(f":{column}1\r", "White to play")
        await bob.see("Your turn")
        await bob.press(f":{column}2\r", "Black to play")
        await alice.see("Your turn")
    bob.drop()
    await alice.see("bob has dropped out")
    await carol.see("bob has dropped out")
    bob = await door.enter("bob")
    await bob.see("8 D2")
    await until(lambda: "dropped out" not in alice.text)

    await alice.press(":e1\r", "You win")
    await bob.see("alice wins")
    await carol.see("5 in a row, A1 to E1.")
    for name, colour in (("alice", "black"), ("bob", "white")):
        expected = [("alice", "bob", 9, "black", colour)]
        await until(lambda: games_of(home, name) == expected)  # noqa: B023
    assert games_of(home, "carol") == []

    await bob.see("Play again")
    await alice.press("1", "Waiting for bob")
    await bob.press("1", "Your turn")
    await carol.see("Move 1 ")


async def test_sigterm_tells_everyone_and_the_game_outlives_that_and_a_kill(home):
    with_settings(home, "alice", SMALL + 'clock = "5+3"')
    with serving("--open") as first:
        door = Door(first.port)
        alice, bob = await door.enter("alice"), await door.enter("bob")
        await sit_down(alice, bob)
        await alice.press(":c3\r", "White to play")
        first.terminate()
        for visitor in (alice, bob):
            assert "shutting down" in await visitor.last_words()
        door.drop_all()
        assert await asyncio.to_thread(first.wait) == 0
    with serving("--open") as second:
        assert second.said.splitlines()[1] == first.said.splitlines()[1]  # The host key.
        door = Door(second.port)
        bob = await door.enter("bob")
        await bob.see("Adjourned until alice")
        assert re.search(r"alice +5:03", bob.text)
        await bob.press(":d4\r", "1 C3      2 D4")
        second.kill()
    with serving("--open") as third:
        door = Door(third.port)
        await (await door.enter("alice")).see("1 C3      2 D4")
        door.drop_all()


async def test_a_key_finds_its_own_things_again_and_a_guest_leaves_none(hosting, home):
    with_settings(home, "alice", SMALL)
    door = await hosting()
    alice, guest = await door.enter("alice"), await door.enter("alice", key=None)
    await alice.see("3  Lobby")
    await alice.press("1", "Your turn")
    await alice.press(":c3\r", "Move 3")

    again = await door.enter("alice")
    assert "connected from somewhere else" in await alice.last_words()
    await again.see("9x11, 2 moves")
    await again.press("2", "1 C3")

    await guest.see("Gomoku 15x15")
    await guest.press("61", "No games yet")
    await guest.press("q", "3  Lobby")
    await guest.press("3", "You are alice~1")
    assert list((home / "server" / "guests").iterdir())
    guest.send(QUIT)
    assert (await guest.last_words()).strip() == ""
    assert guest.channel.get_exit_status() == 0
    await until(lambda: not list((home / "server" / "guests").iterdir()))


async def test_each_forked_visitor_has_their_own_language_and_characters(hosting):
    door = await hosting()
    chinese = await door.enter("li", env={"LANG": "zh_CN.UTF-8"})
    latin = await door.enter("jan", env={"LANG": "en_GB.ISO-8859-1"})
    await chinese.see("大厅")
    await latin.see("3  Lobby")
    assert latin.output.isascii()
