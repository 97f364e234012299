"""The search's weights.

Source: chosen by a model while it read searches of the development stories. None was fitted.
"""

# The share of emulator steps that each task gets, and the most that one run of a task may take.
TASK_SHARES = {"roll out": 0.46, "what if": 0.25, "gather": 0.12, "insert": 0.12, "shorten": 0.1}
STEPS_A_TASK = 4000
STEPS_TO_GO_STALE = 10_000
# The archive: a cell's weight by what it discovered, and a state's fitness beside its score.
PLACE, ACHIEVEMENT, POSSESSION, CHANGE = 3.0, 2.0, 2.0, 1.0
EVENT, DARK_PLACE, VEHICLE, REARRANGEMENT = 0.5, 0.5, 0.5, 0.03
LEAST_WEIGHT_SHARED = 0.3
FITNESS_A_THING, FITNESS_A_MOVE = 0.3, -0.01
VISIT_DECAY, RANK_DECAY, PICK_DECAY = 1.5, 1.5, 0.5
# The odds of each tactic in a rollout.
NEXT_DOOR, PREPARE, USEFUL_ACTION, VISIT, BARRED_WAY, ANALOGY, WAIT = 5, 5, 3, 1.5, 1.5, 1, 0.3
MOST_TACTICS, QUIET_TURNS, LONGEST_SCENE = 6, 10, 40
# Probabilities of the random choices.
ROLL_OUT_BY_SCORE, EDIT_THE_BEST, GATHER_BY_SCORE, A_RIVAL = 0.1, 0.6, 0.85, 0.6
FOLLOW_UP, REARRANGE, RETRY, RETRY_HANDLERS = 0.6, 0.25, 0.04, 0.02
AVOID_SHUT_EDGE, SPLICE_WALKS_TOO, INSERT_PICKUPS = 0.85, 0.15, 0.5
CUT_A_LOOP, LEAVE_OUT, LEAVE_OUT_A_THING = 0.25, 0.45, 0.3
SUPPOSE_FOR_BARRED_WAYS = 0.1
# What-if: the odds of aiming at one handler, of supposing each of its needs, and of a thing put somewhere.
SUPPOSE_FOR_A_HANDLER, SUPPOSE_A_NEED, SUPPOSE_A_PLACEMENT = 0.6, 0.75, 0.35
# The largest shares of all other things and actions that it supposes, and its patience with a lead.
SUPPOSE_THINGS, SUPPOSE_ACTIONS, MOST_PREMISES = 0.6, 0.6, 6
DRAWS_A_HANDLER, TRIES_FOR_A_FACT, TRIES_FOR_MORE = 8, 5, 12
# The bandit's first odds, by the number of things, for actions that the explorer's priors don't rank.
STOCK_CHANCES, AUTHORS_CHANCES = (0.002, 0.003, 0.001), (0.01, 0.015, 0.006)
# How much one expansion tries.
HANDLED_AT_ONCE, DRAWS_AT_ONCE, USES_A_THING, TOPICS_A_HANDLER = 60, 12, 3, 20
HANDLER_PATIENCE, ONLY_PRINTS, THOROUGH_VISITS, MOST_REPEATS, MOST_REMEMBERED = 4, 4, 2, 7, 300_000
