"""From frames to the log and the screens. It knows nothing of the web.

A frame goes one way: a feed gives it to its `reader`, which reads its faces and shows them to one `listener`.
For a game that is `refereeing`, whose `session` logs the rulings and whose `status` goes to the game's screens.
"""
