"""Backgammon in the Smart Game Format.

Set-up nodes apply one after another, and a match may count its games from 0 or from 1. `CO[n]` is the Crawford game
where the score allows that, and else play without a cube. In a game with doubles, a cube to which the root gives an
owner on the starting board is the game's last cube, as PlayStrategy writes it.
"""
