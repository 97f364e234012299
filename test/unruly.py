"""A tiny story that can be made to misbehave in every way, and a look at the process table."""

import time

import psutil

from test.inform import compile_inform6

SOURCE = """
Global place; Global score; Global turns;
Array line -> 122; Array words -> 66;
Object hall "Great Hall";

[ Status;
#Iftrue #version_number > 3;
  @split_window 1; @set_window 1; @set_cursor 1 1; print (name) place;
  @set_cursor 1 40; print "Score: ", score; @set_cursor 1 60; print "Moves: ", turns; @set_window 0;
#Endif;
];
[ Ask;
  line->0 = 120; words->0 = 15; print "^>"; Status();
#Iftrue #version_number > 4;
  line->1 = 0;
#Endif;
  read line words; turns++;
  if (words->1 == 0) return 0;
  return words-->1;
];
[ End banner;
  print "^*** ", (string) banner, " ***^^Would you like to RESTART, RESTORE a saved game or QUIT?";
  for (::) if (Ask() == 'leave') @quit;
];
[ Main key;
  place = hall; print "Welcome.^";
  for (::) switch (Ask()) {
    'dig': score++; print "You dig.^";
    'roll': print "You roll ", random(30000), ".^";
    'score': print "You have so far scored ", score, " out of a possible 3.^";
    'win': End("You have won");
    'jump': End("You have died");
    'drown': print "^****  You have died  ****^^You get another chance.^";
    'burn': print "^*** You have died ***^^Shall I revive you?";
      while (Ask() ~= 'yes') print "Yes or no?";
      print "There.^";
    'freeze': print "^*** You have died ***^^Another go?";
      while (Ask() ~= 'yes') print "Yes or no?";
      @restart;
    'look': print "You see ", random(30000), " stars.^";
    'sleep': print "You never wake.^"; @quit;
    'spin': score = 99; for (::) { }
    'divide': score = 99; key = 0; score = score / key;
    'fall': score = 99; Fall();
    'keep': score = 99; save Kept; .Kept; print "Kept.^";
    'fetch': score = 99; restore Got; .Got; print "Fetched.^";
    'afresh': score = 99; @restart;
    'mute': @output_stream -1;
    'hide': @output_stream 3 words; @restart;
    'log': @output_stream 2; print "Logging.^";
#Iftrue #version_number > 3;
    'where': @get_cursor words; print words-->0, " ", words-->1, "^";
    'menu': do { print "Key?^"; @read_char 1 -> key; print "Got ", (char) key, ".^"; } until (key == 'q');
#Endif;
    default: print "Nothing happens.^";
  }
];
[ Fall; Fall(); Fall(); ];
"""


def unruly_story(version=5):
    return compile_inform6(SOURCE, version)


def descendants(pid):
    """Those that still run, by process id."""
    table = _processes()
    found, parents = set(), {pid}
    while parents := {child for child, parent in table.items() if parent in parents}:
        found |= parents
    return found


def running(pids):
    return set(pids) & set(_processes())


def eventually(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.1)
    return result


def _processes():
    table = psutil.process_iter(["ppid", "status"])
    return {each.pid: each.info["ppid"] for each in table if each.info["status"] != psutil.STATUS_ZOMBIE}
