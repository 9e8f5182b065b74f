"""Every refusal of a move or a ruling in French, from a problem's `rule` and parts alone."""

from collections.abc import Sequence
from string import Formatter
from typing import Any

from bideuchre import Game, Problem

SUIVRE = "{seat:nom} doit fournir à {expected:mot}, avec {cards:ou}."
BAT = "Il faut battre {standing_bid:annonce}"
AU_MOINS = "Annoncez au moins {expected:annonce}."
ANNONCES = "On annonce de {min_bid} à {max_bid} levées{special_bids:puis}."
PHRASES = {
    "no_such_seat": "La place {given} n'existe pas : elles vont de 0 à {last_seat}.",
    "game_won": "La partie est finie : victoire de {winners:noms}, {scores:score}.",
    "game_drawn": "La partie est finie sur un match nul, {scores:score}.",
    "not_your_turn": "{seat:nom} doit attendre : c'est à {expected:nom} de {phase:mot}.",
    "spectator": "Un spectateur ne joue pas : c'est à {expected:nom} de {phase:mot}.",
    "not_an_action": "{given} n'est pas un coup.",
    "card_without_verb": "Que faire de {card} : la jouer, l'écarter ou la donner ?",
    "not_a_card": "{given} ne désigne pas une carte.",
    "not_a_trump": "{given} ne désigne pas un atout.",
    "points_not_by_team": "Il faut un entier pour chacune des {teams} équipes, pas {given}.",
    "wrong_phase": "Ce n'est pas le moment : {seat:nom} doit {expected:mot}.",
    "auction_won": "Les enchères sont closes : {maker:nom} a pris à {bid:annonce}.",
    "thrown_in": "Tout le monde a passé : la donne est annulée.",
    "preparation_over": "La préparation est finie.",
    "deal_over": "La donne est finie.",
    "trick_over": "{found} arrive trop tard : la levée est complète.",
    "trick_not_over": "La levée n'est pas complète : {expected:nom} doit encore jouer.",
    "not_in_play": "Ce n'est possible que pendant le jeu de la carte.",
    "no_deal_in_progress": "Aucune donne n'est en cours.",
    "nothing_to_adjust": "Le score ne se corrige que juste après une donne marquée.",
    "nothing_to_reveal": "Les cartes ne se montrent qu'après la donne.",
    "dealer_must_bid": "Le donneur ne peut pas passer. " + AU_MOINS,
    "no_such_number": ANNONCES,
    "no_such_special_bid": "Cette annonce n'existe pas ici. " + ANNONCES,
    "only_over_previous": "{bid} ne s'annonce que sur {previous}.",
    "only_when_stuck": "{bid} est réservé au donneur forcé. Les autres partent de {min_bid}.",
    "bid_too_low": f"{BAT}. {AU_MOINS}",
    "trumps_are_equal": f"{BAT}, et tous les atouts se valent. {AU_MOINS}",
    "trump_too_low": f"{BAT} : la couleur bat le bas, et le haut bat la couleur. {AU_MOINS}",
    "no_bid_is_left": f"{BAT}, et une règle de la maison interdit d'annoncer plus.",
    "only_dealer_may_match": "Rien ne bat {standing_bid:annonce} ; seul le donneur peut l'égaler.",
    "trump_comes_later": "L'atout se nomme après les enchères. Dites seulement {bid}.",
    "trump_missing": "Il faut nommer un atout : {expected:ou}.",
    "trump_not_played": "On ne joue pas à {found:mot} ici. Choisissez {expected:ou}.",
    "trump_must_be_a_suit": "{bid} se joue à la couleur : {expected:ou}.",
    "no_trump_needs_more": "Pour jouer à {found:mot}, il faut annoncer {tricks} levées.",
    "card_not_in_deck": "{cards:ou} n'est pas dans ce jeu.",
    "card_played_too_often": "Le jeu n'a que {expected} fois {cards:ou}.",
    "card_not_held": "{seat:nom} n'a pas {found} en main.",
    "must_follow_suit": SUIVRE,
    "left_bower_is_trump": SUIVRE + " {bower} compte comme {trump:mot}.",
    "joker_is_trump": SUIVRE + " Le joker compte comme {trump:mot}.",
    "claim_off_lead": "{seat:nom} ne peut abattre qu'en ayant la main.",
    "claim_not_sure": "{seat:nom} ne peut pas abattre : une levée pourrait encore lui échapper.",
    "sits_out": "{seat:nom} ne joue pas cette donne.",
    "concede_needs_two_teams": "À {teams} équipes, on ne peut pas concéder.",
    "house_rule": "La règle de la maison {house_rule} l'interdit.",
    "claim_under_house_rule": "On ne peut pas abattre avec la règle {house_rule}.",
    "needs_a_deal": "La règle {house_rule} a besoin d'une donne entière.",
    "solver_under_house_rule": "Le solveur ne connaît pas la règle {house_rule}.",
    "tricks_do_not_add_up": "Les levées des {teams} équipes doivent faire {expected} en tout.",
    "not_offered": "Cette annonce n'est pas proposée.",
    "never_offered": "L'annonce {found} n'était pas proposée.",
    "never_offered_to_seat": "L'annonce {found} n'était pas proposée à ce joueur.",
    "tricks_while_out": "Une équipe qui ne joue pas ne fait aucune levée.",
    "tricks_go_down": "Les levées déjà faites restent acquises : {expected:score}.",
}
MOTS = {
    "clubs": "trèfle",
    "diamonds": "carreau",
    "hearts": "cœur",
    "spades": "pique",
    "high": "sans-atout haut",
    "low": "sans-atout bas",
    "deal": "distribuer",
    "auction": "parler",
    "trump": "nommer l'atout",
    "discard": "faire son écart",
    "give": "passer une carte",
    "play": "jouer",
}


def mot(value: object) -> str:
    return MOTS.get(str(value), str(value))


class Francais(Formatter):
    def __init__(self, names: Sequence[str]) -> None:
        self.names = names

    def format_field(self, value: Any, form: str) -> str:
        match form:
            case "nom":
                return self.names[int(value)]
            case "noms":
                return " et ".join(self.names[seat] for seat in value)
            case "annonce":
                parts = (value.tricks, value.special, value.trump and mot(value.trump))
                return " ".join(str(part) for part in parts if part)
            case "ou":
                return " ou ".join(map(mot, value))
            case "puis":
                return "".join(f", puis {name}" for name in value)
            case "score":
                return " à ".join(map(str, value))
        return mot(value) if form == "mot" else str(value)


def in_french(problem: Problem, names: Sequence[str]) -> str:
    """A later release may add rules, so English stands in for any that is not known."""
    if problem.rule not in PHRASES:
        return problem.message
    parts = {name: getattr(problem, name) for name in ("seat", "cards", "expected", "found")}
    return Francais(names).format(PHRASES[problem.rule], **parts, **problem.facts)


if __name__ == "__main__":
    game = Game("ontario", seed=7, dealer=3, names=["Anne", "Benoît", "Chloé", "Denis"])
    game = game.apply("deal").apply("5 hearts")
    for move in ("5 spades", "6 low", "play JS", "9 clubs"):
        if problem := game.check(move):
            print(in_french(problem, game.names))
