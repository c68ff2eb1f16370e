"""Checks that pairs of PGN files hold the same trees for python-chess. Prints the number of variations."""

import sys

import chess.pgn


def words(comments):
    return " ".join(comments).split()


def nodes(path):
    with open(path, encoding="utf-8-sig", errors="replace") as text:
        while game := chess.pgn.read_game(text):
            assert not game.errors, path
            waiting = [game]
            while waiting:
                node = waiting.pop()
                waiting.extend(node.variations)
                notes = node.parent and (node.move, node.nags, words(node.starting_comments))
                yield len(node.variations), notes, words(node.comments)


variations = 0
for original, copy in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
    for before, after in zip(nodes(original), nodes(copy), strict=True):
        assert before == after, (original, before, after)
        variations += max(before[0] - 1, 0)
print(variations)
