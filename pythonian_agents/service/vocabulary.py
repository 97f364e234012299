"""Every query and action, once: for dispatch, advertisements, completion, the .krf file and the manual."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

from memory import relations
from memory.knowledge import BELONGS_IN, USUALLY_IN
from memory.relations import (
    AT,
    CARRIES,
    DIRECTIONS,
    FACES,
    HAS_DOOR,
    HAS_EXIT,
    IN,
    IS,
    ON,
    UNLOCKS,
    door_to,
    leads,
)
from pythonian_agents.kqml.message import RequestError
from pythonian_agents.kqml.terms import Symbol, Term
from pythonian_agents.world.marks import SAME_AS

Type = Literal[
    "thing", "value", "relation", "text", "integer", "number", "constant", "fact", "mention", "term"
]
"""A mention is a name, a list of names or a fact, whose things need not have been seen."""


class Argument(NamedTuple):
    name: str
    """?lower if it may be a variable, UPPER if it must be given, [UPPER] if it is optional."""
    type: Type

    @property
    def must_be_bound(self) -> bool:
        return not self.name.startswith("?")


@dataclass(frozen=True)
class Entry:
    name: str
    arguments: tuple[Argument, ...]
    comment: str
    is_action: bool = False

    @property
    def usage(self) -> str:
        return f"({' '.join([self.name, *(argument.name for argument in self.arguments)])})"

    @property
    def variables(self) -> list[Symbol]:
        return [
            Symbol(f"?given{name.strip('[]').capitalize()}" if name.isupper() else name)
            for name, _ in self.arguments
        ]

    @property
    def pattern(self) -> Term:
        return Symbol(self.name), *self.variables

    @property
    def arities(self) -> range:
        optional = sum(argument.name.startswith("[") for argument in self.arguments)
        return range(len(self.arguments) - optional, len(self.arguments) + 1)

    def require_arity(self, count: int) -> None:
        if count not in self.arities:
            raise arity_error(self.usage, [each.name for each in self.arguments[count : self.arities[0]]])


def arity_error(usage: str, missing: list[str]) -> RequestError:
    fault = f"missing {' and '.join(missing)}" if missing else "too many"
    return RequestError(f"wrong number of arguments ({fault}): use {usage}")


_TYPES: dict[str, Type] = {
    **dict.fromkeys(["subject", "room", "direction", "thing", "from", "to"], "thing"),
    **dict.fromkeys(["goal", "command", "text", "what", "why", "words", "source"], "text"),
    **dict.fromkeys(["step", "depth", "n", "seed", "size"], "integer"),
    **dict.fromkeys(["score", "seconds", "reward"], "number"),
    **dict.fromkeys(["state", "kind", "result", "reason"], "constant"),
    **dict.fromkeys(["verb", "things", "?fact"], "mention"),
    **dict.fromkeys(
        ["steps", "commands", "maxscore", "query", "meaning", "GOAL", "game", "microtheory", "action"], "term"
    ),
    "object": "value",
    "relation": "relation",
    "fact": "fact",
}


def _entry(usage: str, comment: str, *, is_action: bool = False) -> Entry:
    name, *names = usage.split()
    arguments = tuple(Argument(each, _TYPES.get(each) or _TYPES[each.strip("?[]").lower()]) for each in names)
    return Entry(name, arguments, comment, is_action)


def _one_of(constants: Iterable[str]) -> str:
    *others, last = constants
    return f"{', '.join(others)} or {last}"


THE_LIST = Symbol("TheList")
STATES = {"playing": "Game-Playing", "won": "Game-Won", "lost": "Game-Lost"}
KINDS = {kind: f"Game{kind.capitalize()}" for kind in ("room", "container", "supporter", "door", "item")}
CATEGORIES = {kind: f"Game{kind.capitalize()}" for kind in ("food", "key", "tool", "text", "character")}
ACCEPTED, REFUSED = "Game-Accepted", "Game-Refused"
DONE, STOPPED, FAILED = "Game-Done", "Game-Stopped", "Game-Failed"
REASONS = tuple(
    f"Game-{reason}"
    for reason in ("Unseen", "Closed", "Locked", "HandsFull", "Fixed", "NoExit", "NotUnderstood", "Other")
)
INDIVIDUALS = *STATES.values(), ACCEPTED, REFUSED, DONE, STOPPED, FAILED, *REASONS
CONSTANTS = *KINDS.values(), *CATEGORIES.values(), *INDIVIDUALS

QUERIES = (
    _entry("gameTriplet ?subject ?relation ?object", "What the agent believes now."),
    _entry("gameLocation ?room", "The room that the player is in."),
    _entry(
        "gamePlan ?goal ?steps",
        'The goal, and what is left to do as (TheList (GameSubgoalFn "what" "why") ...).',
    ),
    _entry(
        "gameStatus ?step ?score ?maxScore ?state",
        "The state is Game-Playing, Game-Won or Game-Lost. The maximum is nil where it is unknown.",
    ),
    _entry("gameEpisode ?step ?command ?text", "What was typed at a step, and the game's reply."),
    _entry("gameLastEpisode ?step ?command ?text", "The latest episode."),
    _entry("gameDeath ?step", "The steps at which the player died, whether or not the game went on."),
    _entry("gameOutcome ?step ?result ?reward", "Game-Accepted or Game-Refused, and the change in score."),
    _entry("gameRefusal ?step ?reason", f"Why the game refused a move: {_one_of(REASONS)}."),
    _entry(
        "gameAction ?step ?verb ?things", "A move as read: Game-Take and (TheList Game-Knife Game-Table)."
    ),
    _entry("gameAdded ?step ?fact", "A belief that the step added."),
    _entry("gameRetracted ?step ?fact", "A belief that the step retracted."),
    _entry(
        "gameLastAction ?action ?result ?why",
        f"How the latest action of any caller ended: {_one_of((DONE, STOPPED, FAILED))}, and why.",
    ),
    _entry("gameObjective ?text", "The task, in the user's words or else the game's."),
    _entry("gameGoal ?fact", "Each fact that the task calls for, as far as it is known."),
    _entry("gameMeaning TEXT ?meaning", "How gamePursue would read a task, as a goal that it takes."),
    _entry("gameClue ?fact ?source", "What the task or a note claims, and which of them. It is no belief."),
    _entry("gameCommand ?command", "Every command that the beliefs make possible here, best first."),
    _entry("gameOption ?command ?verb ?things", "The same commands, each read as gameAction would read it."),
    _entry(
        "gameCase ?microtheory ?game ?seed", "The runs in the memory file: GameRun1Mt, GameRun2Mt and so on."
    ),
    _entry("gamePath FROM TO ?commands", "The shortest known way between two rooms, doors included."),
    _entry(
        "gameGuessedPath FROM TO ?commands",
        "Where no way is known: one that goes back along passages walked only the other way.",
    ),
    _entry("gameUnexploredExit ?room ?direction", "An exit whose far side is unknown."),
    _entry("gameTried ?room ?command", "A command that was typed in a room."),
    _entry(
        "gameFailed ?room ?command",
        "A command that the game refused in a room, and that has not worked there since.",
    ),
    _entry("gameDanger ?room ?command", "A command that Clew blames for a death or a lost game in a room."),
    _entry("gameEmotion ?what ?why", "How the language model says that it feels, and why."),
    _entry("gameRelated THING DEPTH ?fact", "Facts within DEPTH edges of a thing, nearest first."),
    _entry("gameRecall TEXT ?fact ?score", "Facts that match a text in words or meaning, best first."),
    _entry("gameRecallEpisode TEXT ?step ?text", "Episodes that match a text, best first."),
    _entry("gameAsOf STEP QUERY", "A query, answered from what was known after that step."),
    _entry("gameSource FACT ?step ?text", "The replies or glances that a belief came from, or who told it."),
    _entry("nameString ?thing ?words", "The game's own words for a thing."),
    _entry("isa ?thing ?kind", f"{_one_of(KINDS.values())}; and beside that {_one_of(CATEGORIES.values())}."),
)

ACTIONS = tuple(
    _entry(usage, comment, is_action=True)
    for usage, comment in {
        "gameStep [COMMAND]": "Make one move: this command, or else the agent's choice.",
        "gameRun [N]": "Play on to the end, or for N moves.",
        "gameStop": "End the running action at once.",
        "gameGoTo ROOM": "Walk to a known room, opening doors on the way.",
        "gamePursue GOAL": "Plan and act until a goal, or a task in words, is achieved.",
        "gameSearch SECONDS": "Look ahead in the emulator, then play the best line found.",
        "gameStart GAME [SEED] [SIZE]": "Begin a new run of a generated game, or of a file in --games.",
        "gameReset": "Begin a new run of the same game.",
        "gameRewind STEP": "Take the game and the beliefs back to that step.",
        "gameExport MICROTHEORY": "Insert the run into the sender's working memory, as a case.",
    }.items()
)

ENTRIES = {entry.name.lower(): entry for entry in QUERIES + ACTIONS}

CONNECTIVES = {
    usage[1:].split()[0].lower(): usage
    for usage in (
        "(and QUERY ...)",
        "(or QUERY ...)",
        "(not QUERY)",
        "(uninferredSentence QUERY)",
        "(forAll ?x IMPLIES)",
        "(different A B)",
        "(lessThan A B)",
        "(greaterThan A B)",
        "(numAnswers N QUERY)",
    )
}
"""The reasoner's own forms, in which queries compose."""

CORE_RELATIONS = {
    AT: "The thing is directly in the room.",
    IN: "The thing is in the container.",
    ON: "The thing is on the supporter.",
    CARRIES: "The player carries the thing.",
    IS: "The thing is in the state, such as Game-Open.",
    HAS_EXIT: "The room has an exit in the direction.",
    HAS_DOOR: "The room has the door.",
    UNLOCKS: "The key fits the lock.",
    SAME_AS: "The two turned out to be one thing, whose facts are now under the second.",
    BELONGS_IN: "The place is where the thing is put away.",
    USUALLY_IN: "The place is a good one to look for the thing.",
    FACES: "The player has stepped up to the thing, in a game where only that is within reach.",
    **{leads(way): f"Going {way} from the second room reaches the first." for way in DIRECTIONS},
    **{door_to(way): f"The door bars the room's {way} exit." for way in DIRECTIONS},
    relations.HAS_FOCUSED_ON: "The player has focused on the thing.",
    relations.TERMINAL_OF: "The terminal, such as Game-BatteryAnode, belongs to the thing.",
    relations.CONNECTED_TO: "The two terminals are joined.",
    relations.MIXED_FROM: "A recipe says that the first substance is made with the second.",
    relations.LIFE_STAGE: "The living thing is at the stage, such as Game-Seedling.",
    relations.GREW_FROM: "The living thing used to be the second, such as a seed or an egg.",
    relations.GREW_ON: "The seed was borne by the plant.",
    relations.HAS_TRAIT: "The plant shows the trait, such as Game-TallHeight.",
}

QUANTITIES = {
    relations.TEMPERATURE_OF: "The thermometer's last reading of the thing, in degrees Celsius.",
    relations.MELTS_ABOVE: "The highest temperature at which the substance was seen solid.",
    relations.MELTS_BELOW: "The lowest temperature at which the substance was seen liquid.",
    relations.SLIDING_SPEED_OF: "How far a block slid down the plane in a tick, in percent of its length.",
    relations.LIFE_SPAN_OF: "How long such an animal lives, in years. Only a caller tells this.",
}
"""The relations whose object is a number."""

RELATIONS = CORE_RELATIONS | QUANTITIES
