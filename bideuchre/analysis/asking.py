"""Asking a bot for its move, in `simulate` and `compare`."""

from bideuchre.bots import Bot, HeuristicBot, RandomBot, SearchBot
from bideuchre.engine.deal import Deal
from bideuchre.engine.game import Game
from bideuchre.moves.actions import Action

_OUR_BOTS = (HeuristicBot, RandomBot, SearchBot)


def ask(bot: Bot, state: Deal | Game) -> Action:
    """The bot's choice for the seat to act.

    A third of all moves are forced, and our own bots need no view for those. Any other bot is
    always asked, because it may keep notes on what it sees.
    """
    actions = state.legal_actions()
    if len(actions) == 1 and type(bot) in _OUR_BOTS:
        return actions[0]
    return bot.choose(state.view(state.to_act))
