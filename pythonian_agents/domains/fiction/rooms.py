"""Which room the player has come to, when names and even descriptions repeat."""

from __future__ import annotations

import re
from functools import lru_cache

from memory import atlas
from memory.core import Memory
from memory.relations import AT, IS, OPPOSITE, leads
from pythonian_agents.domains.fiction.scenes import Scene, is_in_brief, title_key, ways_mentioned
from pythonian_agents.domains.fiction.things import PORTABLE
from pythonian_agents.english.commands import CARDINALS, DIAGONALS
from pythonian_agents.english.likeness import stems
from pythonian_agents.english.text import sentences, word_set, words_of
from pythonian_agents.world.belief_writer import BeliefWriter

DARK = "dark"
LOOKS = "looks"
"""Notes (room, LOOKS, description), for each description that a room has had."""
TWIN_OF = "twin of"
"""Notes (room, TWIN_OF, first) for all the rooms that look exactly like `first`, and for it too."""
MOST_TWINS = 12
"""Past this, a maze's rooms are taken for ones already seen, or a loop would be mapped for ever."""

TITLED = "titled"
_LIES = "lies at"
_MAZE = re.compile(r"^(?:[\w ]+ )?(?:maze|labyrinth)\b(?: \(\d+\))?$|all alike|(?:in|of) a (?:\w+ )?maze")
_SHOWED = "showed"
_OF_A_THING = re.compile(r"(?!You|This|It )[^.]*[.:]")
_SHORTEST_TELLING = 70
"""A description with fewer letters may be the beginning of any room's."""
_STATES = word_set("open closed shut ajar locked lit raised lowered")
_DARKNESS = "Darkness"
_STEPS = {"north": (0, 1, 0), "south": (0, -1, 0), "east": (1, 0, 0), "west": (-1, 0, 0)}
_STEPS |= {way: (_STEPS[way[5:]][0], _STEPS[way[:5]][1], 0) for way in DIAGONALS}
_STEPS |= {"up": (0, 0, 1), "down": (0, 0, -1)}


class Rooms:
    def __init__(self, memory: Memory) -> None:
        self._memory, self._beliefs, self._notes = memory, memory.beliefs, memory.notes
        self._writer = BeliefWriter(memory)
        self._beyond = self._writer.beyond

    def knows(self, scene: Scene) -> bool:
        return bool(self._namesakes(scene))

    def is_title(self, key: str) -> bool:
        return bool(self._notes.match(None, TITLED, key))

    def has_become_another(self, room: str, scene: Scene) -> bool:
        """Whether a room of the same name has other exits than this one ever had, as after a ride."""
        ways = set(ways_mentioned(scene.description))
        earlier = [set(ways_mentioned(look)) for look in self._notes.objects(room, LOOKS)]
        return bool(earlier) and all(ways - old and old - ways for old in earlier)

    def shows(self, room: str, scene: Scene) -> bool:
        return room in self._namesakes(scene)

    def arrive(self, way: str | None, scene: Scene, marked: list[str], *, is_revisit: bool = False) -> str:
        """Put the player in the scene's room. `way` is None for a jump that can't be repeated.

        `marked` are the rooms where the things now in view were left. `is_revisit` if the game left
        out the description, as it does only for a room that it has shown before.
        """
        origin = self._memory.location
        room = self._identify(origin, way, scene, marked, is_revisit=is_revisit)
        room = room or self._found(scene.title, origin, way)
        self.describe(room, scene)
        self._enter(room, origin, way)
        return room

    def arrive_in_darkness(self, way: str | None) -> None:
        origin = self._memory.location
        room = self._beyond(origin, way) if origin and way else None
        if origin is None:
            room = next(iter(self._memory.of_kind("room")), None)
        if room is None and origin and self._beliefs.holds(origin, IS, DARK) and self.is_unseen(origin):
            # One dark place can't be told from the next, so they are one until there is light.
            return
        room = room or self._found(_DARKNESS, origin, way)
        self._beliefs.add(room, IS, DARK)
        self._enter(room, origin, way)

    def is_unseen(self, room: str) -> bool:
        return self._notes.holds(room, TITLED, title_key(_DARKNESS))

    def is_maze(self, room: str) -> bool:
        looks = self._notes.objects(room, LOOKS)
        return bool(_MAZE.search(room) or (looks and all(map(_MAZE.search, looks))))

    def is_marked(self, room: str) -> bool:
        return any(self._notes.holds(thing, IS, PORTABLE) for thing in self._beliefs.subjects(AT, room))

    def light_up(self, scene: Scene) -> str:
        """Put the room that light has revealed in the place of the darkness."""
        darkness = self._memory.location or ""
        entrances = [
            (start, way)
            for start in self._memory.of_kind("room")
            for _, way, end in atlas.passages(self._beliefs, start)
            if end == darkness
        ]
        origin, way = entrances[-1] if entrances else (None, None)
        room = self._identify(origin, way, scene, []) or self._found(scene.title, origin, way)
        self.describe(room, scene)
        self._writer.forget(darkness)
        self._beliefs.add(room, IS, DARK)
        self._enter(room, origin, way)
        return room

    def describe(self, room: str, scene: Scene) -> None:
        if scene.description:
            self._notes.add(room, LOOKS, scene.description)
        for line in filter(None, scene.rest.splitlines()):
            self._notes.add(room, _SHOWED, line.strip())

    def without_false_description(self, scene: Scene, *, verbose: bool) -> Scene:
        """Coming back to a room, a game may go straight from its heading to the things there."""
        line, namesakes = scene.description, self._namesakes(scene)
        if namesakes and is_in_brief(scene):
            near = [way.end for way in atlas.passages(self._beliefs, self._writer.here)]
            likeliest = min(namesakes, key=lambda room: room not in near)
            return scene._replace(title=self._memory.words(likeliest), description="")
        if not line or not namesakes or any(self._notes.holds(room, LOOKS, line) for room in namesakes):
            return scene
        shown = any(self._notes.holds(room, _SHOWED, line) for room in namesakes)
        if shown or (not verbose and _OF_A_THING.fullmatch(line) and self._is_of_things(line, namesakes)):
            return scene._replace(description="", rest=f"{line}\n{scene.rest}")
        return scene

    def _is_of_things(self, line: str, namesakes: list[str]) -> bool:
        """A room of the same name would be described at about the same length."""
        lengths = (len(look) for room in namesakes for look in self._notes.objects(room, LOOKS))
        return not ways_mentioned(line) or 2 * len(line) < min(lengths, default=0)

    def _enter(self, room: str, origin: str | None, way: str | None) -> None:
        self._writer.enter(room)
        if origin and way and (room != origin or way in _STEPS):
            self._writer.join(origin, way, room)

    def _identify(
        self,
        origin: str | None,
        way: str | None,
        scene: Scene,
        marked: list[str],
        *,
        is_revisit: bool = False,
    ) -> str | None:
        namesakes = self._namesakes(scene)
        alike = self._alike(namesakes, scene.description)
        if found := [room for room in alike if room in marked]:
            return found[0]
        if origin is None or way is None:
            is_the_only_one = len(namesakes) == 1 and not self.has_become_another(namesakes[0], scene)
            return next(iter(alike or (namesakes if is_the_only_one else ())), None)
        if alike and self.is_maze(alike[0]):
            return self._maze_room(alike, origin, way, is_revisit=is_revisit)
        expected = self._beyond(origin, way)
        if expected in (alike or namesakes):
            return expected
        alike = [room for room in alike if not self._is_lookalike(room, origin, way, scene)]
        return self._new_passage_to(alike, origin, way, scene)

    def _new_passage_to(self, alike: list[str], origin: str, way: str, scene: Scene) -> str | None:
        """Which of the rooms that look like the scene a way leads to, when it is first taken."""
        position = self._position(origin, way)
        # The map may tell a room whose description has changed, or was left out.
        known = alike or [room for room in self._namesakes(scene) if not self.is_maze(room)]
        if facing := self._facing(known, origin, way):
            return facing
        if lying_there := [room for room in known if self._position(room) == position]:
            return lying_there[0]
        if way not in _STEPS and (neighbour := self._neighbour(known, origin)):
            return neighbour
        if not alike:
            return None
        if scene.description and _are_twins(alike, origin, way):
            return self._twin(alike, origin, way, scene)
        return min(alike, key=lambda room: room == origin)

    def _facing(self, rooms: list[str], origin: str, way: str) -> str | None:
        """The room from which the opposite way is known to lead back."""
        back = OPPOSITE.get(way)
        return next((room for room in rooms if back and self._beyond(room, back) == origin), None)

    def _neighbour(self, rooms: list[str], origin: str) -> str | None:
        """The first of the rooms from which any way is known to lead back."""
        passages = (way for room in rooms if room != origin for way in atlas.passages(self._beliefs, room))
        return next((way.start for way in passages if way.end == origin), None)

    def _is_lookalike(self, room: str, origin: str, way: str, scene: Scene) -> bool:
        """A room that differs in a few words, and is known to lie that way from elsewhere, is another."""
        if not scene.description or self._notes.holds(room, LOOKS, scene.description) or way not in _STEPS:
            return False
        changes = (
            set(words_of(look)) ^ set(words_of(scene.description))
            for look in self._notes.objects(room, LOOKS)
        )
        if any(words & _STATES for words in changes):
            return False
        return any(start != origin for start in self._beliefs.objects(room, leads(way)))

    def _namesakes(self, scene: Scene) -> list[str]:
        namesakes = self._notes.subjects(TITLED, title_key(scene.title))
        if namesakes or not is_in_brief(scene):
            return namesakes
        # "The vegetable garden" is how a game may recall "a garden of exotic vegetables".
        rooms, words = self._memory.of_kind("room"), stems(scene.title)
        titled = [room for room in rooms if words <= stems(room)]
        return titled or [room for room in rooms if words <= stems(self._notes.value(room, LOOKS) or "")]

    def _maze_room(self, alike: list[str], origin: str, way: str, *, is_revisit: bool) -> str:
        """Nothing marks this room, so it is none of those where something was left."""
        bare = [room for room in alike if not self.is_marked(room)]
        if (expected := self._beyond(origin, way)) in bare:
            return expected
        # Only the passages within a maze twist.
        if origin not in alike and (facing := self._facing(bare, origin, way)):
            return facing
        if is_revisit and (neighbour := self._neighbour([room for room in bare if room != origin], origin)):
            return neighbour
        if len(alike) >= MOST_TWINS:
            return (bare or alike)[-1]
        return self._found_twin(alike[0], origin, way)

    def _alike(self, namesakes: list[str], description: str) -> list[str]:
        if not description:
            return namesakes
        looks = {room: self._notes.objects(room, LOOKS) for room in namesakes}
        same = [room for room in namesakes if description in looks[room]]
        return same or [
            room
            for room in namesakes
            if not looks[room] or any(_resembles(description, other) for other in looks[room])
        ]

    def _twin(self, alike: list[str], origin: str, way: str, scene: Scene) -> str:
        """Among rooms that look the same, go by dead reckoning."""
        position = self._position(origin, way)
        distances = {
            room: sum(abs(a - b) for a, b in zip(self._position(room), position, strict=True))
            for room in alike
        }
        nearest = min(alike, key=distances.__getitem__)
        if distances[nearest] == 0 or len(alike) >= MOST_TWINS:
            return nearest
        return self._found_twin(alike[0], origin, way)

    def _found_twin(self, model: str, origin: str, way: str) -> str:
        room = self._found(self._memory.words(model), origin, way)
        first = self._notes.value(model, TWIN_OF) or model
        for twin in model, room:
            self._notes.put(twin, TWIN_OF, first)
        for description in self._notes.objects(model, LOOKS):
            self._notes.add(room, LOOKS, description)
        return room

    def _found(self, title: str, origin: str | None, way: str | None) -> str:
        room = self._writer.introduce(title, "room")
        self._notes.add(room, TITLED, title_key(title))
        self._notes.add(room, _LIES, " ".join(map(str, self._position(origin, way))))
        return room

    def _position(self, room: str | None, way: str | None = "") -> tuple[int, ...]:
        start = (room and self._notes.value(room, _LIES)) or "0 0 0"
        step = _STEPS.get(way or "", (0, 0, 0) if way == "" else (0, 0, 100))
        return tuple(int(at) + by for at, by in zip(start.split(), step, strict=True))


def _are_twins(alike: list[str], origin: str, way: str) -> bool:
    """A step by the compass seldom leads back to where it began."""
    return len(alike) > 1 or (alike == [origin] and way in CARDINALS + DIAGONALS)


@lru_cache(maxsize=4096)
def _resembles(one: str, other: str) -> bool:
    """Whether two descriptions could be of one room, before and after something in it changed."""
    these, those = set(words_of(one)), set(words_of(other))
    shared = len(these & those) / max(1, min(len(these), len(those)))
    shorter, longer = sorted((one, other), key=len)
    is_added_to = set(sentences(shorter)) < set(sentences(longer)) and len(shorter) > _SHORTEST_TELLING
    return is_added_to or (shared >= 0.75 and ways_mentioned(one) == ways_mentioned(other))
