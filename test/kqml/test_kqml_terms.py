import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pythonian_agents.kqml import Dotted, KQMLSyntaxError, Message, Symbol, read, write
from pythonian_agents.kqml.framing import Framer
from pythonian_agents.kqml.limits import MAX_DEPTH
from pythonian_agents.kqml.query import canonical, substitute, unify, unwrap, variables

S = Symbol
awkward = st.text("ab1 .:|\\\"'`,;#()\n/e+-?é", max_size=8) | st.text(max_size=5)
symbols = awkward.filter(lambda name: name.lower() != "nil").map(Symbol)
atoms = symbols | awkward | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
terms = st.recursive(
    atoms,
    lambda parts: st.lists(parts, max_size=4).map(tuple) | st.builds(Dotted, parts, parts),
    max_leaves=12,
)


@pytest.mark.parametrize(
    ("text", "term"),
    [
        ("  (a\r\n\t(B)) \n", (S("a"), (S("B"),))),
        ("(nil NIL () cl::nil)", ((), (), (), ())),
        (
            '(data::a common-lisp-user::?x #:g1 "data::a" |data::a|)',
            (S("a"), S("?x"), S("g1"), "data::a", S("data::a")),
        ),
        ('(|bar (and) "space"| a\\ b data::|x y|)', (S('bar (and) "space"'), S("a b"), S("x y"))),
        (r'"one \\ and \""', 'one \\ and "'),
        ("(café 日本)", (S("café"), S("日本"))),
        ("('a '(b))", ((S("quote"), S("a")), (S("quote"), (S("b"),)))),
        ("(1 -2 3. 1.5 1d2 1/2 1+ |7|)", (1, -2, 3, 1.5, 100.0, 0.5, S("1+"), S("7"))),
        ("((?x . a) (a b . c))", (Dotted(S("?x"), S("a")), Dotted(S("a"), Dotted(S("b"), S("c"))))),
    ],
)
def test_reading(text, term):
    assert read(text) == term


@pytest.mark.parametrize(
    "text",
    [
        *[
            "",
            "(",
            ")",
            "a b",
            '"a',
            "|a",
            "a\\",
            "'",
            "(')",
            ".",
            "(. a)",
            "(a .)",
            "(a . b c)",
            "(a . . b)",
        ],
        *["(a '. b)", "#.(boom)", "1/0", "1e999", "9" * 5000, "(" * 100_000, "'" * 100_000 + "a"],
        "(" + "a " * 100_000 + ". b)",
    ],
    ids=lambda text: text[:12],
)
def test_malformed_text_is_a_syntax_error(text):
    with pytest.raises(KQMLSyntaxError):
        read(text)


def test_nesting_is_read_up_to_the_limit():
    text = "(" * MAX_DEPTH + "a" + ")" * MAX_DEPTH
    assert write(read(text)) == text
    with pytest.raises(KQMLSyntaxError, match=f"limit of {MAX_DEPTH}"):
        read(f"({text})")


def test_a_symbol_is_not_its_string():
    assert S("a") == S("a")
    assert "a" not in {S("a")}
    assert S("a") != "a"
    assert read('("a")') != read("(a)")


@settings(max_examples=300)
@given(terms)
def test_what_is_written_reads_back(term):
    assert read(write(term)) == term


@settings(max_examples=300)
@given(st.text("ab1 .:|\\\"'#()", max_size=14))
def test_any_text_is_refused_or_means_the_same_once_rewritten(text):
    Message.salvage(text)
    try:
        term = read(text)
    except KQMLSyntaxError:
        return
    assert read(write(term)) == term


@given(st.lists(st.lists(terms, max_size=2).map(tuple), max_size=3), st.lists(st.integers(0, 150)))
def test_any_split_of_the_bytes_gives_the_same_messages(messages, cuts):
    texts = [write(message) for message in messages]
    data = " \n".join(texts).encode()
    for edges in ([0, *sorted(cuts), len(data) + 150], range(len(data) + 1)):
        framer = Framer(1 << 20)
        chunks = [data[start:end] for start, end in zip(edges, edges[1:], strict=False)]  # noqa: RUF007
        assert [text for chunk in chunks for text in framer.feed(chunk)] == texts
        assert not framer.unfinished


def test_keys_are_told_from_values():
    message = Message.parse("(cl-user::ASK-ONE :language :content :CONTENT (p) :Sender S)")
    assert (message.performative, message.sender, message.content) == ("ask-one", "S", (S("p"),))


def test_patterns():
    query = read("(wmOnly (ist-Information Mt (withTimeout 3 (p ?x (f ?y) ?x))))")
    pattern = unwrap(query)
    assert variables(query) == [S("?x"), S("?y")]
    bindings = unify(pattern, read('(p 1 (f "?s") 1)'), {})
    assert write(substitute(pattern, bindings)) == '(p 1 (f "?s") 1)'
    assert unify(pattern, read("(p 1 (f a) 2)"), {}) is None
    assert canonical(pattern) == canonical(read("(p ?y (f ?x) ?y)")) != canonical(read("(p ?x (f ?x) ?x)"))


DESCRIBE = """
(setf *read-eval* nil)
(let ((*readtable* (copy-readtable nil)))
  (setf (readtable-case *readtable*) :preserve)
  (labels ((show (x)
             (typecase x
               (null (princ "L "))
               (cons (princ "C ") (show (car x)) (show (cdr x)))
               (number (princ "N "))
               (t (format t "~a~{~a,~} " (cond ((stringp x) "T") ((keywordp x) "K") (t "S"))
                          (map 'list #'char-code (string x)))))))
    (with-open-file (in "wire" :external-format :utf-8)
      (loop for form = (read in nil in) until (eq form in) do (show form) (terpri)))))
"""


def describe(term):
    if isinstance(term, tuple):
        return "".join(f"C {describe(item)}" for item in term) + "L "
    if isinstance(term, Dotted):
        return f"C {describe(term.car)}{describe(term.cdr)}"
    if not isinstance(term, str):
        return "N "
    kind = "T" if type(term) is str else "K" if term.startswith(":") else "S"
    return kind + "".join(f"{ord(letter)}," for letter in term[kind == "K" :]) + " "


def test_sbcl_reads_what_the_agent_sends(program, agent, peer, tmp_path):
    texts = [
        '(first taking the key) You open it (slowly). "Don\'t!" |he| said \\',
        '#.(error "boom") #1=(a . #1#) `(,a) ; and\na new line',
        '") :receiver other :content ("',
        *[
            "",
            ".",
            "..",
            "12",
            "1/2",
            "1e5",
            "\u0661\u0662",
            "-.5",
            "a:b",
            "no::package",
            ":a:b",
            ":",
            "é",
            "\\",
            "|",
            "#",
            ";",
        ],
    ]
    values = [*texts, *map(Symbol, texts), 10**30, 1e300, 1e-300, 0.1, 0.0, Dotted(1, "a")]
    agent.add_ask(lambda: ([(S("v"), value)] for value in values), "values")
    agent.add_achieve(lambda: int(texts[1]), "fail")
    peer.send("(stream-all :sender |odd name| :reply-with r :content (values ?v))")
    sent = [peer.next() for _ in range(len(values) + 1)]
    assert [read(text)[-1][1][1] for text in sent[:-1]] == values
    peer.send("(achieve :sender S :content (fail))")
    agent.insert_microtheory("kb", [(S("nameString"), S("a"), texts[0])], "Mt", wm_only=True)
    agent.add_subscription("(p ?x)")
    sent += [peer.next(), peer.next(), peer.advertisements.get()]

    (tmp_path / "wire").write_text("\n".join(sent), encoding="utf-8")
    (tmp_path / "describe.lisp").write_text(DESCRIBE)
    command = [program("sbcl"), "--script", "describe.lisp"]
    lisp = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert lisp.stdout.splitlines() == [describe(read(text)) for text in sent]
