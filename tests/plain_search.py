"""Forced wins by their definition, through the public moves alone: the reference for puzzles."""


def wins_within(board, player, plies):
    if outcome := board.outcome():
        return outcome.winner is player
    if plies == 0:
        return False
    attacks = board.turn is player
    for move in board.legal_moves():
        board.push(move)
        wins = wins_within(board, player, plies - 1)
        board.pop()
        if wins == attacks:
            return attacks
    return not attacks


def lengths_of_wins(board, player, within):
    """The moves after which `player` wins by force, each with the fewest moves of both sides."""
    lengths = {}
    for move in board.legal_moves():
        board.push(move)
        for length in range(1, within + 1):
            if wins_within(board, player, length - 1):
                lengths[str(move)] = length
                break
        board.pop()
    return lengths


def forced_results(board, within):
    return {
        "wins": lengths_of_wins(board, board.turn, within),
        "losses": lengths_of_wins(board, board.turn.opponent, within),
    }
