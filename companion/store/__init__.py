"""The append-only log of every game, in one SQLite file. It knows nothing of any game's rules."""

from companion.store.database import StoreError
from companion.store.folder import data_folder, sole_server
from companion.store.log import Pictures, Store
from companion.store.values import Entry, Json, Listing, Log, Summary

__all__ = [
    "Entry",
    "Json",
    "Listing",
    "Log",
    "Pictures",
    "Store",
    "StoreError",
    "Summary",
    "data_folder",
    "sole_server",
]
