"""Browser tabs that are kept from one test to the next. A new profile with a cold cache costs more than most tests."""

from contextlib import suppress
from functools import wraps

from playwright.sync_api import BrowserContext, Error, Page

# What cannot be undone, so that a tab on which a test has called one is not used again.
_LASTING = {
    Page: ("add_init_script", "close", "emulate_media", "on", "route", "set_viewport_size"),
    BrowserContext: ("add_init_script", "close", "grant_permissions", "new_page", "on", "route", "set_offline"),
}
_FORGET = "try { localStorage.clear(); sessionStorage.clear(); } catch {}"


class Tabs:
    """`problems` has what the scripts on any page have thrown, and their breaches of the content security policy."""

    def __init__(self, browser, monkeypatch):
        self.problems = []
        self._browser, self._free, self._lent, self._spoilt = browser, [], [], set()
        for kind, names in _LASTING.items():
            for name in names:
                monkeypatch.setattr(kind, name, self._spoiling(getattr(kind, name)))
        monkeypatch.setattr(Page, "clock", property(self._spoiling(Page.clock.fget)))

    def lend(self, script, **options):
        """A blank page in a profile of its own, in which the script runs before each page's."""
        kind = script, options
        tab = next((tab for tab in self._free if tab[0] == kind), None)
        self._free = [each for each in self._free if each is not tab]
        self._lent.append(tab or (kind, self._new(script, options)))
        return self._lent[-1][1]

    def take_back(self):
        for kind, page in self._lent:
            if page.context not in self._spoilt and len(page.context.pages) == 1:
                with suppress(Error):
                    page.evaluate(_FORGET)
                    page.goto("about:blank")
                    page.context.clear_cookies()
                    self._free.append((kind, page))
                    continue
            page.context.close()
        self._lent, self._spoilt = [], set()

    def _new(self, script, options):
        context = self._browser.new_context(**options)
        context.add_init_script(script)
        context.on("weberror", lambda error: self.problems.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and self.problems.append(line.text))
        page = context.new_page()
        self._spoilt.discard(context)
        return page

    def _spoiling(self, method):
        @wraps(method)
        def spoil(target, *args, **options):
            self._spoilt.add(target.context if isinstance(target, Page) else target)
            return method(target, *args, **options)

        return spoil
