"""Single-gripper warehouse robot with key=value observations."""

import random

ADJ = {
    "dock": {"east": "aisle_1"},
    "aisle_1": {"west": "dock", "east": "aisle_2", "north": "cold_store"},
    "aisle_2": {"west": "aisle_1"},
    "cold_store": {"south": "aisle_1"},
}
ROUTE = {
    "aisle_1": (["east"], ["west"]),
    "aisle_2": (["east", "east"], ["west", "west"]),
    "cold_store": (["east", "north"], ["south", "west"]),
}


class World:
    def reset(self, *, seed):
        rng = random.Random(seed)
        self.pos = {b: rng.choice(list(ROUTE)) for b in ("red_crate", "blue_crate", "green_crate")}
        self.targets = {b: self.pos[b] for b in rng.sample(list(self.pos), 2)}
        self.zone, self.gripper, self.paid = "dock", None, set()
        spec = (
            f"task: deliver {' and '.join(self.targets)} to dock (one crate at a time)\n"
            "actions: north | south | east | west | grab <obj> | drop <obj>\n"
        )
        return spec + self.obs(), {"max_score": 2}

    def obs(self):
        objs = ",".join(b for b, z in self.pos.items() if z == self.zone)
        return f"zone={self.zone} objects=[{objs}] exits=[{','.join(ADJ[self.zone])}] holding={self.gripper}"

    def step(self, command):
        op, _, arg = command.strip().partition(" ")
        result, r = "ok", 0
        if op in ADJ[self.zone]:
            self.zone = ADJ[self.zone][op]
        elif op in ("north", "south", "east", "west"):
            result = "fail (blocked)"
        elif op == "grab" and self.gripper:
            result = "fail (gripper full)"
        elif op == "grab" and self.pos.get(arg) == self.zone:
            del self.pos[arg]
            self.gripper = arg
        elif op == "drop" and arg == self.gripper:
            self.pos[arg], self.gripper = self.zone, None
            if self.zone == "dock" and arg in self.targets and arg not in self.paid:
                self.paid.add(arg)
                result, r = "ok (delivered)", 1
        elif op in ("grab", "drop"):
            result = "fail (bad object)"
        else:
            result = "fail (parse error)"
        return f"result={result}\n{self.obs()}", r, len(self.paid) == 2, False, {}

    def facts(self):
        held = {("player", "carries", self.gripper)} if self.gripper else set()
        return {("player", "at", self.zone)} | held | {(b, "at", z) for b, z in self.pos.items()}

    def walkthrough(self):
        seq = []
        for b, z in self.targets.items():
            seq += [*ROUTE[z][0], f"grab {b}", *ROUTE[z][1], f"drop {b}"]
        return seq
