"""Whether a reply shows a room. It takes evidence, so that no banner, sign or error becomes one."""

from __future__ import annotations

from envs.interface import Observation
from memory.core import Memory
from memory.relations import IS
from pythonian_agents.domains.fiction.listings import sightings
from pythonian_agents.domains.fiction.replies import (
    Verdict,
    asks_for_a_key,
    asks_yes_or_no,
    first_line,
    is_dark,
    is_error,
    judge,
    sounds_negative,
)
from pythonian_agents.domains.fiction.rooms import Rooms
from pythonian_agents.domains.fiction.scenes import (
    Scene,
    is_banner,
    place_named,
    scene_in,
    tells_of_a_place,
    title_key,
    untitled_scene,
    ways_mentioned,
)
from pythonian_agents.english.commands import Command
from pythonian_agents.english.text import word_set

READING = ("examine", "read")
_TRAVELLING = word_set("enter exit leave go climb cross jump swim board follow")
_SHORTEST_DESCRIPTION = 15
UNTITLED = ("game", IS, "without headings")


def travels(action: Command) -> bool:
    return bool(action.way) or action.verb.partition(" ")[0] in _TRAVELLING


class SceneFinder:
    def __init__(self, memory: Memory, rooms: Rooms) -> None:
        self._memory, self._rooms = memory, rooms

    def first(self, seen: Observation, *, asked: bool) -> Scene | None:
        """The room that a life begins in. `asked` if the player has looked or walked to find out."""
        scene = scene_in(seen.text, seen.heading)
        if scene and (_is_in_status_line(scene, seen) or (_is_described(scene) and not is_banner(scene))):
            return scene
        if asks_yes_or_no(seen.text) or asks_for_a_key(seen.text) or is_error(seen.text):
            return None
        return self._first_untitled(seen, asked=asked)

    def after(self, action: Command, seen: Observation) -> Scene | None:
        scene = scene_in(seen.text, seen.heading, is_known=self._rooms.is_title)
        if scene is None or not self._is_a_room(scene, action, seen):
            scene = self._untitled(action, seen)
        return None if scene is None or is_dark(f"{scene.title}\n{scene.description}") else scene

    def _first_untitled(self, seen: Observation, *, asked: bool) -> Scene | None:
        scene = untitled_scene(seen.text, seen.heading)
        # Before the game begins, a status line may hold anything.
        if scene is None or not (asked or tells_of_a_place(scene)):
            return None
        self._memory.notes.add(*UNTITLED)
        return scene

    def _has_moved(self, seen: Observation) -> bool:
        before = self._memory.episodes[-1].heading
        return bool(before and seen.heading) and title_key(before) != title_key(seen.heading)

    def _is_a_room(self, scene: Scene, action: Command, seen: Observation) -> bool:
        """A line of a sign, a book or a help text can look like a heading."""
        is_expected = bool(action.way) or action.verb == "look"
        if seen.heading:
            return is_expected or self._has_moved(seen) or _is_in_status_line(scene, seen)
        if is_expected or travels(action):
            return _is_described(scene) or self._rooms.knows(scene)
        if action.verb in ("read", "inventory", "help") or (action.verb == "examine" and not scene.before):
            return False
        return self._is_plainly_a_room(scene)

    def _is_plainly_a_room(self, scene: Scene) -> bool:
        """A story that moves the player says so first, and then describes the place at some length."""
        is_an_arrival = bool(scene.before) and len(scene.description.split()) >= _SHORTEST_DESCRIPTION
        is_a_place = tells_of_a_place(scene) or bool(ways_mentioned(scene.description))
        return is_an_arrival or is_a_place or self._rooms.knows(scene)

    def _untitled(self, action: Command, seen: Observation) -> Scene | None:
        text, has_moved = seen.text, self._has_moved(seen)
        if is_dark(text) or is_error(text):
            return None
        is_shown = has_moved or _would_show_a_room(action, text)
        if (action.way and has_moved) or (is_shown and self._memory.notes.holds(*UNTITLED)):
            is_sure = len(ways_mentioned(first_line(text))) > 1 or bool(sightings(text))
            return untitled_scene(text, seen.heading, is_sure=is_sure)
        return None


def _would_show_a_room(action: Command, text: str) -> bool:
    has_gone = judge(text) is Verdict.ANSWERED and (not sounds_negative(text) or bool(place_named(text)))
    return action.verb == "look" or (has_gone and bool(action.way or (travels(action) and place_named(text))))


def _is_in_status_line(scene: Scene, seen: Observation) -> bool:
    return title_key(seen.heading).startswith(title_key(scene.title)[:12])


def _is_described(scene: Scene) -> bool:
    return bool(scene.description or scene.rest.strip())
