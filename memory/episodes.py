"""What was typed and what came back, move by move."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Episode:
    step: int
    """0 is the opening text, and N follows the Nth command."""
    command: str
    text: str
    score: int = 0
    state: str = "playing"
    heading: str = ""
    """The place that the status line named afterwards."""
    place: str | None = None
    """Where the command was typed."""
    failed: bool = False
    """The game refused the command."""
    sent: bool = True
    """False for a command that hung or killed the emulator: a move, but no part of a replay."""
    remark: str = ""
    """How the command was chosen, where that is worth telling."""
    costs: Mapping[str, float] = field(default_factory=dict)
    """What choosing it used up, by name; a run's costs are the sums."""
    died: bool = False
    """The player died, whether or not the game went on."""
    glances: Mapping[str, str] = field(default_factory=dict)
    """What a copy of the game replied afterwards, by command."""

    @property
    def with_command(self) -> str:
        """The reply under its command, as a transcript shows them."""
        return f"> {self.command}\n{self.text}" if self.command else self.text


class Episodes:
    """The current line of play, indexed by step and by place."""

    def __init__(self) -> None:
        self._line: list[Episode] = []
        self._by_place: dict[str, dict[str, list[Episode]]] = {}

    def __len__(self) -> int:
        return len(self._line)

    def __iter__(self) -> Iterator[Episode]:
        return iter(self._line)

    def __getitem__(self, step: int) -> Episode:
        return self._line[step]

    def since(self, step: int) -> list[Episode]:
        """This step's episode and all later ones; a negative step counts from the end."""
        return self._line[step:]

    def places(self) -> list[str]:
        return list(self._by_place)

    def tried(self, place: str) -> Mapping[str, list[Episode]]:
        """Each command typed in a place, with its episodes, oldest first."""
        return self._by_place.get(place, {})

    def append(self, episode: Episode) -> None:
        self._line.append(episode)
        if episode.place is not None:
            self._by_place.setdefault(episode.place, {}).setdefault(episode.command, []).append(episode)

    def truncate(self, count: int) -> None:
        while len(self._line) > count:
            episode = self._line.pop()
            if episode.place is not None:
                commands = self._by_place[episode.place]
                commands[episode.command].pop()
                if not commands[episode.command]:
                    del commands[episode.command]
                if not commands:
                    del self._by_place[episode.place]
