"""What an upgrade changes on purpose. Each function turns what a release noted into what is expected today."""

from copy import deepcopy

FOURTEEN_DAYS = 14 * 24 * 3600


def expected_readings(readings):
    expected = deepcopy(readings)
    for number, game in expected["games"].items():
        if game["status"] in ("paused", "shelved"):  # every paused game gets its full time afresh
            game["status"] = "paused"
            game["deadline"] = max(game["changed_at"], readings["last alive"]) + FOURTEEN_DAYS
        if "claims" in game:
            _convert_seats(game)
        game["messages"].pop("claim", None)
        if "claims" not in game:  # it is 1.0.0's, whose alerts cannot be edited
            game["messages"].pop("alert", None)
        if game.get("winners") and game["hinted"] and _winners_in_history(readings, number) == []:
            game["winners"] = []  # the score sheet named a winner whom the history and the leaderboard did not
    return expected


def expected_facts(facts):
    """A game that 1.0.0 left uncounted for a hint now has results that count nowhere. The standings show that."""
    expected = facts | {"status": facts["status"].replace("shelved", "paused")}
    return {name: value for name, value in expected.items() if (name, value) != ("counts", False)}


def expected_tap(tap):
    """`Take a seat` asks for a seat at the next deal, and a game against two computers has none to ask for."""
    if not tap["id"].startswith("sm:seat:"):
        return tap
    return tap | {"changes": ["seats"] if "handovers" in tap["changes"] else [], "offers": []}


def _convert_seats(game):
    """Only a claim to a person's seat stays. Someone who was removed is listed as barred."""
    seats = {seat for seat, player in enumerate(game["players"]) if player["occupant"] != "computer"}
    game["claims"] = [claim for claim in game["claims"] if claim["seat"] in seats]
    for handover in game["handovers"]:
        if game["players"][handover["seat"]]["occupant"] == "stand-in" and game["status"] == "playing":
            game["barred"].append(handover["from"]["user_id"])


def _winners_in_history(readings, number):
    listed = (each for record in readings["records"].values() for each in record["history"])
    return next((each["winners"] for each in listed if each["game"] == int(number)), None)
