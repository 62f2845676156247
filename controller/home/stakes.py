"""House rules changed on the screen. They stand until the settings file changes the same key."""

import msgspec

from controller.settings import Settings
from controller.settings.house_rules import dotted
from controller.store.books import Books
from engine.games import read_rules
from engine.rules import Rules, RulesError
from engine.words import sentence

Value = bool | int | float | str
_Changes = dict[str, tuple[Value, Value]]
"""From a key such as `super_bonus.flush` to the file's value at the time, and the new one."""


class Stakes:
    def __init__(self, books: Books, settings: Settings) -> None:
        self._books, self._settings = books, settings
        self.games = settings.game_names
        self._rules: dict[str, Rules] = {}

    def rules(self, game: str) -> Rules:
        if game not in self._rules:
            try:
                self._rules[game] = self._changed(game, self._changes(game))
            except ValueError:  # The file has since changed a key that they depend on.
                self._rules[game] = self._settings.rules(game)
        return self._rules[game]

    def values(self, game: str) -> dict[str, Value]:
        return dotted(self.rules(game))

    def is_changed(self, game: str) -> bool:
        return self.rules(game) != self._settings.rules(game)

    def change(self, game: str, key: str, value: Value) -> str:
        """Returns why the rules cannot be so, if they cannot."""
        in_file, wanted = dotted(self._settings.rules(game)), self.values(game) | {key: value}
        changes = {key: (old, wanted[key]) for key, old in in_file.items() if old != wanted[key]}
        try:
            self._rules[game] = self._changed(game, changes)
        except RulesError as error:
            return sentence(error.in_words) if value else "That cannot be zero"
        self._books.keep(f"{game} rules", changes)
        return ""

    def reset(self, game: str) -> None:
        self._books.keep(f"{game} rules", {})
        self._rules.pop(game, None)

    def _changes(self, game: str) -> _Changes:
        return self._books.recall(f"{game} rules", _Changes, {})

    def _changed(self, game: str, changes: _Changes) -> Rules:
        rules = self._settings.rules(game)
        in_file, table = dotted(rules), msgspec.to_builtins(rules)
        del table["game"]
        for key, (old, new) in changes.items():
            if in_file.get(key) == old:
                section, _, line = key.rpartition(".")
                (table[section] if section else table)[line] = new
        return read_rules(game, table)
