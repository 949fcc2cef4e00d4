"""The puzzle itself: facelets, twists, which cubes can exist, and the way from one to another.

A cube is a string of 54 facelets in kociemba's order, with white as U and green as F. Centres never move in it.
"""
