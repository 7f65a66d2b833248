"""Measuring strategies with simulated users and stored sessions."""

from mcbi_tui.evaluation.gold import read_gold
from mcbi_tui.evaluation.metrics import Evaluation
from mcbi_tui.evaluation.replay import reproduce, retry
from mcbi_tui.evaluation.simulation import Plan, evaluate

__all__ = ["Evaluation", "Plan", "evaluate", "read_gold", "reproduce", "retry"]
