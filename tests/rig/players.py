"""These players read the table's message and tap its buttons, as people do."""

import json
import re


def whose_turn(message):
    """Return the names that the table is waiting for."""
    return re.findall(r"\*\*(.+?)\*\*", " ".join(re.findall("▶️.*", message.text)))


def round_number(message):
    found = re.search(r"round (\d+)", message.text)
    return int(found[1]) if found else 0


def moves_on(message):
    return [label for label in message.buttons if label not in ("Hint", "Join", "My cards", "Leave", "Refresh")]


def cards(message):
    """Return the cards that are face up, in the round notation, whether they are text, emojis or a picture."""
    if spoken := re.findall(r"(\w+) of (spades|hearts|diamonds|clubs)", message.alt_text):
        return [rank.replace("10", "T")[0].upper() + suit[0] for rank, suit in spoken]
    found = re.findall(r"`(\w+[♠♥♦♣])`|<:([^x]\w):", message.text)
    return [emoji or face.replace("10", "T").translate(str.maketrans("♠♥♦♣", "shdc")) for face, emoji in found]


async def tap(wire, user, channel, label):
    """Tap a button of the current table, and wait until the tap shows or is refused."""
    table = wire.table(channel)
    before = table.buttons
    reply = await wire.click(user, table, label)
    await wire.until(lambda: reply.private or wire.table(channel).buttons != before)
    return reply


async def play_a_move(wire, people, channel, rng):
    """Have whoever is asked make a random move. Between rounds, have everyone get in."""
    table = wire.table(channel)
    if asked := whose_turn(table):
        await tap(wire, people[asked[0]], channel, rng.choice(moves_on(table)))
        return
    number = round_number(table)
    for user in people.values():
        table = wire.table(channel)
        if round_number(table) == number and "Play again" not in table.buttons:
            await tap(wire, user, channel, rng.choice(moves_on(table)))


async def deal_until(wire, user, channel, wanted, **options):
    """Play alone until the table satisfies `wanted`."""
    await wire.slash(user, channel, "deal", **options)
    while not wanted(table := await wire.until(lambda: wire.table(channel))):
        assert round_number(table) < 2000, "it never came"
        await tap(wire, user, channel, "Stand" if "Stand" in table.buttons else "Stake 1")
    await wire.settle()
    return table


async def exported(wire):
    """Return every stored round, from a database that must pass its audit."""
    status, output, _ = await wire.run("audit")
    assert status == 0, output
    return [json.loads(line) for line in (await wire.run("export"))[1].splitlines()]


def live_files_holding(wire, *traces):
    """Return the names of the database's files that hold any of the traces, leaving out copies that expire.

    An id is sought both as text and as a number.
    """
    sought = [str(trace).encode() for trace in traces]
    sought += [trace.to_bytes(8) for trace in traces if isinstance(trace, int)]
    beside = [*wire.database.parent.glob("holecard.db*"), *wire.database.parent.glob("*.backups/*.jsonl")]
    live = [path for path in beside if path.is_file() and not re.search(r"\.(replaced|format)-|partial", path.name)]
    return [path.name for path in live if any(trace in path.read_bytes() for trace in sought)]
