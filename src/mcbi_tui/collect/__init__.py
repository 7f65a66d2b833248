"""A corpus from search suggestions and the pages that they find, after Zhao et al. (2021)."""

from mcbi_tui.collect.plan import FULL_SUGGESTIONS, Plan
from mcbi_tui.collect.run import check, collect
from mcbi_tui.collect.services import NoContactError

__all__ = ["FULL_SUGGESTIONS", "NoContactError", "Plan", "check", "collect"]
