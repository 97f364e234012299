"""What the KQML layer refuses to go beyond. docs/your-own-agent.md states each of these."""

MEBIBYTE = 1 << 20

MAX_MESSAGE_BYTES = 2 * MEBIBYTE
MAX_DEPTH = 100
MAX_ANSWERS = 100_000
MAX_REPLY_BYTES = 16 * MEBIBYTE
MAX_SUBSCRIPTIONS = 1_000

MAX_CONNECTIONS = 256
IDLE_SECONDS = 60.0

MAX_HANDLERS = 16
"""Slow handlers running at once."""
MAX_WAITING = 10_000
"""Requests waiting for a handler, and requests of ours waiting for a reply."""

MAX_BACKLOG_BYTES = 48 * MEBIBYTE
"""Unsent messages kept for one peer."""
PACED_BACKLOG_BYTES = 8 * MEBIBYTE
"""Beyond this, producers wait for a peer that is reading."""
BULK_SHARE = 2 / 3
"""Of the backlog, for updates and answers: the rest is kept for the errors that refuse them."""
