"""The search's weights.

Source: chosen by a model while it read searches of the development stories. None was fitted.
"""

# The share of emulator steps that each task gets, and the most that one run of a task may take.
TASK_SHARES = {"roll out": 0.66, "gather": 0.12, "insert": 0.12, "shorten": 0.1}
STEPS_A_TASK = 4000
STEPS_TO_GO_STALE = 10_000
# The archive: a cell's weight by what it discovered, and a state's fitness beside its score.
PLACE, ACHIEVEMENT, POSSESSION, CHANGE, DARK_PLACE, VEHICLE, REARRANGEMENT = (
    3.0,
    2.0,
    2.0,
    1.0,
    0.5,
    0.5,
    0.03,
)
EVENT = 0.5
STOCK_REPLY_DISCOUNT, LEAST_WEIGHT_SHARED = 0.3, 0.3
FITNESS_A_THING, FITNESS_A_MOVE = 0.3, -0.01
VISIT_DECAY, RANK_DECAY, PICK_DECAY = 1.5, 1.5, 0.5
# The odds of each tactic in a rollout.
NEXT_DOOR, CARRY, USEFUL_ACTION, VISIT, BRING, SPLICE, ANALOGY, WAIT = 5, 2, 3, 1.5, 1, 1, 0.7, 0.3
# Probabilities of the random choices.
ROLL_OUT_BY_SCORE, EDIT_THE_BEST, GATHER_BY_SCORE = 0.1, 0.6, 0.85
OPEN_EVERYTHING = 0.5
AVOID_SHUT_EDGE, SPLICE_WALKS_TOO, INSERT_PICKUPS = 0.85, 0.15, 0.5
CUT_A_LOOP, LEAVE_OUT, LEAVE_OUT_A_THING = 0.25, 0.45, 0.3
# Probing. Chances are by the number of things, for actions that the priors don't rank.
STOCK_CHANCES, AUTHORS_CHANCES = (0.002, 0.003, 0.001), (0.01, 0.015, 0.006)
TEMPLATE_CHANCES = {"unlock {} with {}": 0.02} | dict.fromkeys(
    ("drop {}", "close {}", "turn off {}", "look"), 0.0001
)
THOROUGH_VISITS, MOST_REPEATS, QUIET_TURNS, LONGEST_SCENE = 2, 7, 4, 40
DRAWS_A_VISIT, USES_A_THING, RETRY, MOST_REMEMBERED, MOST_TACTICS, RETRY_UNSEEN = (
    12,
    3,
    0.04,
    300_000,
    6,
    0.05,
)
RETRY_HANDLERS, HANDLER_PATIENCE, TOPICS_A_HANDLER, PREPARE, FOLLOW_UP = 0.02, 4, 20, 4, 0.6
HANDLED_A_VISIT, ONLY_PRINTS = 60, 4
