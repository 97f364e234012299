"""The words that TextWorld's grammar sets around the orders of an objective."""

import re

_GREETING = re.compile(
    r"""\A\s*(?:
        welcome\ to\ (?:another\ [\w ]+\ of\ )?textworld
        | you\ are\ now\ playing\ an?\ [\w ]+\ of\ textworld
        | it's\ time\ to\ explore\ the\ amazing\ world\ of\ textworld
        | (?:get\ ready|i\ hope\ you're\ ready)\ to\ [\w ]+,\ because\ you've\ just\ entered\ textworld
        | who's\ got\ a\ virtual\ machine\ [\w ]+\ of\ textworld\?\ you\ do
        | hey,\ thanks\ for\ coming\ over\ to\ (?:the\ )?textworld(?:\ today,[\w ]+)?
    )[!.]""",
    re.IGNORECASE | re.VERBOSE,
)
_FILLER = re.compile(
    r"""(?:\A|(?<=[.!?]))\s*(?:
        here\ is\ (?:your\ task\ for\ today|how\ to\ play)[.!]
        | first\ st[eo]p,
        # Between two orders, these only recall the first.
        | (?:(?:if\ you\ can|once\ you|if\ you\ have|after|having|with)\ [^,.!]+|that\ done|following\ that),
          (?!\ you(?:\ win|'re\ the\ winner|\ can\ stop))
        | once\ that's\ all\ handled,\ you\ can\ stop!
        | and\ (?:once\ you've\ done|if\ you\ do)\ that,\ you(?:\ win|'re\ the\ winner)!
        | that's\ it! | got\ that\?\ good! | alright,\ thanks!
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def without_filler(objective: str) -> str:
    """But for one slip of its grammar, only a text that begins with one of its greetings has any."""
    objective = objective.replace("go to the through the", "go through the")
    greeting = _GREETING.match(objective)
    return _FILLER.sub(" ", objective[greeting.end() :]) if greeting else objective
