"""Making up a game that could have given one seat the events that it was shown.

A *guess* settles all that was hidden: each shuffle (`slots`) and each secret answer. `replay` plays
the designer's code on a guess, and lists the *faults*, where the seat would have seen something
else. `search` changes the guess until there are none, or its steps run out.
"""
