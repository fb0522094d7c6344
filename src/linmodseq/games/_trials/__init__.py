"""Bots, and the games that they play for playtests, reviews and tuning.

A `Match` plays each game and gives its `Played` record, and `batches` runs many. A `Study` lists
the games of a review. A task depends only on the study's ``root`` and its own number, so variants
get the same deals, and tuning can add games to those that it has.
"""
