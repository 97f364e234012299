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
OPEN_EVERYTHING, STAY_AFRESH, PROBE_IN_THE_DARK = 0.5, 0.3, 0.1
RETRY_TEMPLATES, RETRY_EXITS, RETRY_USES, RETRY_UNSEEN = 0.2, 0.04, 0.1, 0.05
AVOID_SHUT_EDGE, SPLICE_WALKS_TOO, INSERT_PICKUPS = 0.85, 0.15, 0.5
CUT_A_LOOP, LEAVE_OUT, LEAVE_OUT_A_THING = 0.25, 0.45, 0.3
# Probing. Chances are by the number of things, for actions that the priors don't rank.
STOCK_CHANCES, AUTHORS_CHANCES = (0.002, 0.003, 0.001), (0.01, 0.015, 0.006)
TEMPLATE_CHANCES = {"take {}": 0.5, "examine {}": 0.05, "open {}": 0.1, "unlock {} with {}": 0.02}
TEMPLATE_CHANCES |= dict.fromkeys(("enter", "exit"), 0.02)
TEMPLATE_CHANCES |= dict.fromkeys(("drop {}", "close {}", "turn off {}", "look"), 0.0001)
LEAST_OBVIOUS_USE, TOOL_NOT_HELD, RETRY_DISCOUNT, UNPROVEN_NEAR_MISS = 0.05, 0.1, 0.3, 0.06
THOROUGH_VISITS, MOST_REPEATS, QUIET_TURNS, LONGEST_SCENE = 2, 7, 4, 40
NEAR_MISSES_A_VISIT, OTHER_HALF_DISCOUNT = 25, 0.15
PROBES_A_VISIT, TOPICS_A_VISIT, FIRST_THRESHOLD, THRESHOLD_RATE = 30, 8, 0.05, 0.02
RETRY_HANDLERS, HANDLER_PATIENCE, TOPICS_A_HANDLER, PREPARE, FOLLOW_UP = 0.02, 4, 20, 4, 0.6
