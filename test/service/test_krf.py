import subprocess

import pytest

from memory.core import Memory
from pythonian_agents.service.krf import case_file, vocabulary_file
from pythonian_agents.service.vocabulary import ACTIONS, QUERIES

# Prints each form's first two items, and the character codes of a string in third place.
READER = """
(let ((*read-eval* nil) (*readtable* (copy-readtable nil)))
  (setf (readtable-case *readtable*) :preserve)
  (with-open-file (file "facts.krf" :external-format :utf-8)
    (loop for form = (read file nil) while form
          do (format t "~a ~a~{ ~d~}~%" (first form) (if (atom (second form)) (second form) "list")
                     (and (stringp (third form)) (map 'list #'char-code (third form)))))))
"""


@pytest.fixture
def lisp_reads(program, tmp_path):
    def read(text):
        (tmp_path / "facts.krf").write_text(text, encoding="utf-8")
        command = [program("sbcl"), "--noinform", "--non-interactive", "--eval", READER]
        lines = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
        return [
            (*parts[:2], "".join(chr(int(code)) for code in parts[2:])) for parts in map(str.split, lines)
        ]

    return read


def test_the_vocabulary_declares_every_query_and_action(lisp_reads):
    forms = [form[:2] for form in lisp_reads(vocabulary_file())]
    assert forms[0] == ("in-microtheory", "GameVocabularyMt")
    ours = [entry.name for entry in QUERIES + ACTIONS if entry.name.startswith("game")]
    for name in [*ours, "gameOn", "gameNorthOf"]:
        assert {("isa", name), ("comment", name)} <= set(forms)
    assert ("genlPreds", "gameAt") in forms
    assert forms.count(("preconditionForMethod", "list")) == sum(len(entry.arities) for entry in ACTIONS)


def test_a_case_keeps_any_words_as_text(lisp_reads):
    words, memory = 'Crème "#.(quit)" |b\\ ;)', Memory()
    with memory.episode("", ""):
        memory.beliefs.add(memory.name(words), "smells of", "fish")
        memory.set_kind(memory.name(words), "item")
    forms = lisp_reads(case_file(memory))
    assert ("nameString", "Game-CremeQuitB", words) in forms
    assert {("gameSmellsOf", "Game-CremeQuitB", ""), ("arity", "gameSmellsOf", "")} <= set(forms)
    assert ("isa", "Game-CremeQuitB", "") in forms
